import { INSTITUTION_TARIFF, PAYER_TARIFF } from "@/lib/limits/bucket";
import { bucketVerdict, policyVerdict, type Verdict } from "@/lib/limits/escrow";
import { isEnforcedOnPixOut } from "@/lib/limits/policy";
import type { MeasuredAccount } from "@/lib/meter/measure";
import { type Turn, WAIT } from "@/lib/meter/turn";
import { TurnAccounts } from "@/lib/meter/turn-accounts";
import { TurnBuckets } from "@/lib/meter/turn-buckets";
import { providerRefusal } from "./provider-guard";
import { limitRefusal, type Refusal } from "./refusal";
import { TurnOpenTransfers } from "./turn-open-transfers";
import { TurnTrips } from "./turn-trips";

/** Null lets the request through. A gate spends and records nothing, but may ask the payer's queue to yield. */
export type Gate = Refusal | typeof WAIT | null;

function countedInFlight(turn: Turn, account: MeasuredAccount): number {
  let count = 0;
  for (const trip of turn.use(TurnTrips).of(account.payerId).values()) {
    if (trip.accountId !== account.id) continue;
    // Enforcement may be scheduled to begin before the trip ends.
    const latestEnd = turn.now + Math.max(0, trip.orphanAt - turn.realNow);
    if (trip.origin === "EXPLICIT" || isEnforcedOnPixOut(account.policy, latestEnd)) count += 1;
  }
  return count;
}

/** How many trips a request must leave room for, given those in flight. */
const ESCROWS = {
  /** A payment that is only joining the queue is judged on settled numbers. */
  none: () => 0,
  exact: (inFlight: number) => inFlight,
  /** The same, for a client who is waiting for the answer, and so goes before the payer's queue. */
  urgent: (inFlight: number) => inFlight,
  /** A queue leaves a place free, so that its payer's lookups seldom wait. */
  roomy: (inFlight: number) => (inFlight > 0 ? inFlight + 1 : 0),
};
export type Escrow = keyof typeof ESCROWS;

/** The account's policy, if it binds this request, and then its payer bucket. */
export async function limitsGate(
  turn: Turn,
  account: MeasuredAccount,
  { policyBinds, escrow = "urgent" }: { policyBinds: boolean; escrow?: Escrow },
): Promise<Gate> {
  const reserve = ESCROWS[escrow];
  let verdict: Verdict = "OPEN";
  const transfers = escrow === "none" ? [] : turn.use(TurnOpenTransfers).ofPayer(account.payerId);
  if (policyBinds) {
    const own = transfers.filter(({ accountId }) => accountId === account.id);
    verdict = policyVerdict(account.policy, account.spans, reserve(countedInFlight(turn, account)), own.length);
  }
  const trips = turn.use(TurnTrips).of(account.payerId);
  const waitsForOwnLookups = verdict === "UNDECIDED" && !isEnforcedOnPixOut(account.policy, turn.now);
  if (verdict === "OPEN") verdict = bucketVerdict(account.bucket, PAYER_TARIFF, reserve(trips.size), transfers.length);
  if (verdict === "OPEN") return null;
  if (verdict === "UNDECIDED") {
    const isBehindPayments = !waitsForOwnLookups && [...trips.values()].some(({ origin }) => origin === "PIX_OUT");
    if (escrow === "urgent" && isBehindPayments) turn.use(TurnBuckets).askQueueToYield(account.payerId);
    return WAIT;
  }
  const closures = await turn.use(TurnAccounts).closures(account);
  return limitRefusal(policyBinds ? closures : closures.filter(({ rule }) => rule === "payerBucket"), account);
}

export async function providerGate(turn: Turn, account: MeasuredAccount, holdsProbe = false): Promise<Gate> {
  const institution = await turn.use(TurnBuckets).institution();
  const refusal = providerRefusal(institution, account.guard, turn.now, holdsProbe);
  if (refusal) return refusal;
  return bucketVerdict(institution, INSTITUTION_TARIFF, institution.tripsInFlight) === "OPEN" ? null : WAIT;
}
