import { costOf, INSTITUTION_TARIFF } from "@/lib/limits/bucket";
import type { Outcome } from "@/lib/limits/totals";
import type { MeasuredAccount } from "@/lib/meter/measure";
import { openDocument } from "@/lib/meter/payer-document";
import type { Turn } from "@/lib/meter/turn";
import { TurnAccounts } from "@/lib/meter/turn-accounts";
import { TurnBuckets } from "@/lib/meter/turn-buckets";
import { newEndToEndId } from "@/lib/pix/end-to-end-id";
import type { PixKey } from "@/lib/pix/key";
import { config } from "@/lib/platform/config";
import { type Failure, failure } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { metrics } from "@/lib/platform/metrics";
import { provider } from "@/lib/providers";
import type { FoundAnswer, LookupAnswer, LookupQuestion } from "@/lib/providers/provider";
import type { TripFailure } from "@/prisma/generated/enums";
import { type CacheEntry, newCacheEntry } from "./key-memory";
import { probeClaimed, reactionTo } from "./provider-guard";
import type { Asking } from "./records";
import type { Refusal } from "./refusal";
import { TurnKeys } from "./turn-keys";
import { TurnOpenTransfers } from "./turn-open-transfers";
import { type PendingTrip, TurnTrips } from "./turn-trips";

const ORPHAN_GRACE_MS = 2000;

/** A trip that may be sent once its turn has committed. Only this process knows the key. */
export type Trip = { record: PendingTrip; question: LookupQuestion; isProbe: boolean };
export type AnsweredTrip = Trip & { answer: LookupAnswer; tripMs: number };

export type TripResult =
  | { found: FoundAnswer; entry: CacheEntry }
  /** Not recorded yet: a payment that will try again has not been refused. */
  | { refusal: Refusal }
  | { failure: Failure };

/** What any step needs in order to ask about a key, or to hear the answer. */
export function prepareKey(turn: Turn, asking: Pick<Asking, "accountId" | "keyHash">): void {
  turn.use(TurnAccounts).need(asking.accountId);
  turn.use(TurnKeys).need(asking);
  turn.use(TurnTrips);
  turn.use(TurnOpenTransfers);
}

/** Call it once the gates have let the request through. */
export async function startTrip(turn: Turn, account: MeasuredAccount, asking: Asking, key: PixKey): Promise<Trip> {
  const isProbe = account.guard.blockedAt !== null;
  if (isProbe) turn.use(TurnAccounts).changeGuard(account, probeClaimed(turn.now));
  const orphanAt = turn.realNow + config().BALDE_PROVIDER_TIMEOUT_MS + ORPHAN_GRACE_MS;
  const record = { id: newId("lk"), payerId: account.payerId, at: turn.now, orphanAt, ...asking };
  await turn.use(TurnTrips).start(record);
  const question = {
    key: key.key,
    keyType: key.type,
    accountId: account.id,
    payerDocument: openDocument(account.sealedDocument),
    endToEndId: newEndToEndId(config().BALDE_ISPB, turn.now),
  };
  return { record, question, isProbe };
}

export async function sendTrip(trip: Trip): Promise<AnsweredTrip> {
  const sentAt = performance.now();
  const answer = await provider().lookUp(trip.question);
  const tripMs = performance.now() - sentAt;
  metrics().providerSeconds.observe({ question: "lookup" }, tripMs / 1000);
  metrics().trips.inc({ origin: trip.record.origin, outcome: answer.outcome });
  return { answer, tripMs: Math.round(tripMs), ...trip };
}

export function prepareSettlement(turn: Turn, { record }: AnsweredTrip): void {
  prepareKey(turn, record);
  turn.use(TurnTrips).expectAnswer(record.id);
  turn.use(TurnBuckets).needInstitution();
}

function outcomeOf({ outcome }: LookupAnswer): { outcome: Outcome; failure: TripFailure | null } {
  if (outcome === "BLOCKED" || outcome === "RATE_LIMITED") return { outcome: "ERROR", failure: outcome };
  return { outcome, failure: outcome === "ERROR" ? "TECHNICAL" : null };
}

/** Records the outcome, charges both buckets, and updates the cache, the denial record and the breaker. */
export async function settleTrip(turn: Turn, trip: AnsweredTrip): Promise<TripResult> {
  const { record, answer, tripMs } = trip;
  const trips = turn.use(TurnTrips);
  // Another instance gave it up as an orphan, and the log's ERROR stands.
  if (!trips.of(record.payerId).has(record.id)) return { failure: failure("provider_unavailable") };

  const result = outcomeOf(answer);
  await trips.end(record, { tripMs, ...result }, costOf(result.outcome, INSTITUTION_TARIFF));
  const accounts = turn.use(TurnAccounts);
  const account = accounts.get(record.accountId);
  const { change, refusal } = reactionTo(answer, account.guard, trip.isProbe, turn.now);
  if (change) accounts.changeGuard(account, change);

  const keys = turn.use(TurnKeys);
  switch (answer.outcome) {
    case "FOUND": {
      const entry = newCacheEntry(answer, answer.endToEndId ?? trip.question.endToEndId, turn.now);
      keys.store(record, entry);
      return { found: answer, entry };
    }
    case "NOT_FOUND":
      keys.deny(record.keyHash);
      return { failure: failure("pix_key_not_found", { cached: false }) };
    case "REJECTED":
      keys.drop(record);
      return { failure: failure("pix_key_rejected") };
    default:
      return refusal ? { refusal } : { failure: failure("provider_unavailable") };
  }
}
