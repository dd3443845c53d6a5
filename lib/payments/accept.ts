import { suspensionOf } from "@/lib/auth/access";
import { providerGate } from "@/lib/lookups/gates";
import { deniedFailure } from "@/lib/lookups/key-memory";
import { blockRefusal, probeClaimed } from "@/lib/lookups/provider-guard";
import type { Asking } from "@/lib/lookups/records";
import { TurnJournal } from "@/lib/lookups/turn-journal";
import { TurnKeys } from "@/lib/lookups/turn-keys";
import { type TripReference, TurnTrips } from "@/lib/lookups/turn-trips";
import { type Step, type Turn, WAIT } from "@/lib/meter/turn";
import { TurnAccounts } from "@/lib/meter/turn-accounts";
import type { KeyType } from "@/lib/pix/key";
import { type Failure, failure } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import type { Payment } from "./payment";
import { advance, paymentLimitsGate, servingEntry } from "./resolve";
import { TurnLedger } from "./turn-ledger";
import { TurnPayments } from "./turn-payments";
import { TurnQueue } from "./turn-queue";
import { retryOrFail } from "./waiting";

/** A valid request, with its personal data sealed. */
export type Application = Pick<
  Payment,
  "payerId" | "externalId" | "requestHash" | "kind" | "amountCents" | "sealedRequest"
> & { asking: Asking & { keyType: KeyType }; hasDocument: boolean; noCache: boolean; expirySeconds: number };

/** The payment as it was when accepted or found again, or why none was created. */
export type Acceptance = { payment: Payment; replayed: boolean } | { failure: Failure };

function newPayment(turn: Turn, application: Application, holdsProbe: boolean): Payment {
  const { asking, hasDocument: _, noCache, expirySeconds, ...fields } = application;
  return {
    ...fields,
    id: newId("pay"),
    tenantId: asking.tenantId,
    accountId: asking.accountId,
    keyType: asking.keyType,
    maskedKey: asking.maskedKey,
    keyHash: asking.keyHash,
    status: "PENDING",
    stage: "QUEUED",
    completedCents: 0,
    sealedAnswer: null,
    endToEndId: null,
    error: null,
    waitingFor: null,
    tokensSpent: 0,
    progress: { expiresAt: turn.realNow + expirySeconds * 1000, noCache, holdsProbe: holdsProbe || undefined },
    timeline: [],
    dueAt: null,
    createdAt: turn.now,
    endedAt: null,
    transfers: [],
  };
}

function create(turn: Turn, application: Application, holdsProbe: boolean): Payment {
  const payment = newPayment(turn, application, holdsProbe);
  turn.use(TurnPayments).create(payment);
  turn.use(TurnLedger).post(payment, "RESERVE", payment.amountCents);
  return payment;
}

/** What refuses a new payment before any limit is looked at. */
function earlyRefusal(turn: Turn, { asking, amountCents }: Application): Failure | null {
  const covered = turn.use(TurnLedger).balance(asking.accountId).availableCents >= amountCents;
  return (
    suspensionOf(turn.use(TurnAccounts).get(asking.accountId), "write") ??
    deniedFailure(turn.use(TurnKeys).denial(asking.keyHash), turn.now) ??
    (covered ? null : failure("insufficient_funds"))
  );
}

/**
 * The checks of a request, in order; a refusal creates nothing. A synchronous payment does its waiting here, before it
 * exists, and leaves in the turn that creates it. An asynchronous one is judged on settled numbers and joins the queue.
 */
export function acceptance(application: Application): Step<Acceptance> {
  const { asking, payerId } = application;
  const name = { accountId: asking.accountId, externalId: application.externalId, keyHash: asking.keyHash };
  const isSync = application.kind === "SYNC";
  let awaitedTrip: TripReference | undefined;

  async function admit(turn: Turn): Promise<Acceptance | typeof WAIT> {
    const account = turn.use(TurnAccounts).get(asking.accountId);
    const entry = servingEntry(turn, asking, application.noCache);
    if (isSync && !entry) {
      if (turn.use(TurnTrips).failedTechnically(awaitedTrip)) {
        const payment = create(turn, application, false);
        retryOrFail(turn, payment);
        return { payment, replayed: false };
      }
      awaitedTrip = turn.use(TurnTrips).forKey(payerId, asking);
      if (awaitedTrip) return WAIT;
    }

    const block = entry ? null : blockRefusal(account.guard, turn.now);
    const limits = await paymentLimitsGate(turn, account, entry, isSync ? "urgent" : "none");
    const gate = limits ?? (application.hasDocument ? block : null);
    if (gate) return gate === WAIT ? WAIT : { failure: turn.use(TurnJournal).recordRefusal(asking, gate) };
    const heldBack = isSync && !entry ? await providerGate(turn, account) : null;
    if (heldBack === WAIT) return WAIT;

    const holdsProbe = !entry && !block && !heldBack && account.guard.blockedAt !== null;
    if (holdsProbe) turn.use(TurnAccounts).changeGuard(account, probeClaimed(turn.now));
    const payment = create(turn, application, holdsProbe);
    if (isSync) await advance(turn, payment);
    else turn.use(TurnQueue).join(payment);
    return { payment: { ...payment }, replayed: false };
  }

  return {
    payerId,
    tenantId: asking.tenantId,
    prepare(turn) {
      turn.use(TurnPayments).need(name);
      if (awaitedTrip) turn.use(TurnTrips).needFailure(awaitedTrip);
    },
    run(turn) {
      const earlier = turn.use(TurnPayments).find(name);
      if (earlier?.requestHash === application.requestHash) return { payment: earlier, replayed: true };
      const refused = earlier ? failure("idempotency_conflict") : earlyRefusal(turn, application);
      return refused ? { failure: refused } : admit(turn);
    },
  };
}
