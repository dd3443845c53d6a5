import { suspensionOf } from "@/lib/auth/access";
import { isOpen } from "@/lib/limits/bucket";
import { isEnforcedOnPixOut } from "@/lib/limits/policy";
import { type Escrow, type Gate, limitsGate, providerGate } from "@/lib/lookups/gates";
import { type CacheEntry, deniedFailure, type KeyQuestion, servesPaymentsUntil } from "@/lib/lookups/key-memory";
import { blockRefusal, pauseRefusal } from "@/lib/lookups/provider-guard";
import { type AnsweredTrip, settleTrip, startTrip } from "@/lib/lookups/trip";
import { TurnKeys } from "@/lib/lookups/turn-keys";
import { TurnTrips } from "@/lib/lookups/turn-trips";
import type { MeasuredAccount } from "@/lib/meter/measure";
import { type Turn, WAIT } from "@/lib/meter/turn";
import { TurnAccounts } from "@/lib/meter/turn-accounts";
import { TurnBuckets } from "@/lib/meter/turn-buckets";
import { failure } from "@/lib/platform/errors";
import { failPayment } from "./end";
import { isPaced } from "./pacing";
import { askingOf, openRecipient, type Payment } from "./payment";
import { payTo } from "./transfer";
import { TurnPayments } from "./turn-payments";
import { park, patienceEnd, retryOrFail, waitOrRefuse, waitPatiently } from "./waiting";

/** Keeps one payroll from taking all of the provider's attention. */
const MAX_TRIPS_PER_PAYER = 128;

// biome-ignore lint/suspicious/noConfusingVoidType: every answer but WAIT is an action that returns nothing
type Advance = Promise<typeof WAIT | void>;

/** The cached answer that spares a payment its trip. */
export function servingEntry(turn: Turn, key: KeyQuestion, noCache: boolean): CacheEntry | null {
  const entry = noCache ? null : turn.use(TurnKeys).entry(key);
  return entry && turn.now < servesPaymentsUntil(entry) ? entry : null;
}

/** The policy binds a payment that needs a trip, once enforced; the payer bucket, one that needs a token. */
export async function paymentLimitsGate(
  turn: Turn,
  account: MeasuredAccount,
  entry: CacheEntry | null,
  escrow: Escrow,
): Promise<Gate> {
  if (entry && !entry.used) return null;
  return limitsGate(turn, account, { policyBinds: !entry && isEnforcedOnPixOut(account.policy, turn.now), escrow });
}

/** Moves a queued payment as far as it can go now. WAIT leaves it as it was. */
export async function advance(turn: Turn, payment: Payment): Advance {
  const account = turn.use(TurnAccounts).get(payment.accountId);
  const trips = turn.use(TurnTrips);
  const { progress } = payment;
  const stopped = suspensionOf(account, "write") ?? deniedFailure(turn.use(TurnKeys).denial(payment.keyHash), turn.now);
  if (stopped) return failPayment(turn, payment, stopped);

  const entry = servingEntry(turn, payment, progress.noCache);
  if (!entry) {
    if (trips.failedTechnically(progress.awaitedTrip)) return retryOrFail(turn, payment);
    if (payment.waitingFor === "providerRetry") {
      if (turn.realNow >= patienceEnd(turn, payment))
        return failPayment(turn, payment, failure("provider_unavailable"));
      if (turn.realNow < (payment.dueAt ?? 0)) return;
    }
    const inFlight = trips.forKey(payment.payerId, payment);
    if (inFlight) {
      const awaitedTrip = { id: inFlight.id, keyHash: inFlight.keyHash, at: inFlight.at };
      return park(turn, payment, "keyLookup", inFlight.orphanAt, { ...progress, awaitedTrip });
    }
  }

  const limits = await paymentLimitsGate(turn, account, entry, entry || payment.kind === "SYNC" ? "exact" : "roomy");
  if (limits) return limits === WAIT ? WAIT : waitOrRefuse(turn, payment, limits);
  return entry ? payTo(turn, payment, entry, entry.used ? "fresh" : "lookup") : askProvider(turn, account, payment);
}

function isQueueHeld(turn: Turn, payerId: string): boolean {
  return turn.use(TurnTrips).of(payerId).size >= MAX_TRIPS_PER_PAYER || turn.use(TurnBuckets).queueYields(payerId);
}

async function askProvider(turn: Turn, account: MeasuredAccount, payment: Payment): Advance {
  const { holdsProbe } = payment.progress;
  const block = !holdsProbe && blockRefusal(account.guard, turn.now);
  if (block) return waitOrRefuse(turn, payment, block);

  const recipient = openRecipient(payment);
  const gate = await providerGate(turn, account, holdsProbe);
  if (gate && gate !== WAIT) return waitOrRefuse(turn, payment, gate);
  if (await isPaced(turn, payment, recipient)) return waitPatiently(turn, payment, "pacing");
  if (gate === WAIT || (payment.kind !== "SYNC" && isQueueHeld(turn, payment.payerId))) return WAIT;

  const trip = await startTrip(turn, account, askingOf(payment, recipient.key), recipient.key);
  const payments = turn.use(TurnPayments);
  const progress = { ...payment.progress, tripId: trip.record.id, holdsProbe: undefined, awaitedTrip: undefined };
  const dueAt = trip.record.orphanAt;
  payments.change(payment, { stage: "RESOLVING", waitingFor: null, progress, dueAt }, { step: "lookingUp" });
  payments.errands.push({ payment, trip });
}

/** Whether the payment is still marked as waiting for the provider or the institution, which would now let it go. */
export async function isNoLongerHeld(turn: Turn, payment: Payment): Promise<boolean> {
  switch (payment.waitingFor) {
    case "providerRateLimit":
      return pauseRefusal(turn.use(TurnAccounts).get(payment.accountId).guard, turn.now) === null;
    case "providerRetry":
      return turn.realNow >= (payment.dueAt ?? 0);
    case "institutionBucket":
      return isOpen(await turn.use(TurnBuckets).institution());
    case "pacing":
      return !(await isPaced(turn, payment, openRecipient(payment)));
    default:
      return false;
  }
}

/** Records the answer to a payment's trip, and takes the payment on from there. */
export async function hearTrip(turn: Turn, payment: Payment, trip: AnsweredTrip): Promise<void> {
  const result = await settleTrip(turn, trip);
  if (payment.stage !== "RESOLVING" || payment.progress.tripId !== trip.record.id) return;
  if ("found" in result) payTo(turn, payment, result.entry, "trip");
  else if ("refusal" in result) waitOrRefuse(turn, payment, result.refusal);
  else if (result.failure.code === "provider_unavailable") retryOrFail(turn, payment);
  // The trip has already cost the whole of a miss.
  else failPayment(turn, payment, result.failure);
}
