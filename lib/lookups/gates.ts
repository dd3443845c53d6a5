import { INSTITUTION_TARIFF, PAYER_TARIFF, secondsUntilTokens } from "@/lib/limits/bucket";
import { bucketVerdict, policyVerdict, type Verdict } from "@/lib/limits/escrow";
import { isEnforcedOnPixOut } from "@/lib/limits/policy";
import type { MeasuredAccount } from "@/lib/meter/measure";
import { type Turn, WAIT } from "@/lib/meter/turn";
import { TurnAccounts } from "@/lib/meter/turn-accounts";
import { TurnBuckets } from "@/lib/meter/turn-buckets";
import { blockRefusal, pauseRefusal } from "./provider-guard";
import { limitRefusal, partnerRefusal, type Refusal } from "./refusal";
import { TurnTrips } from "./turn-trips";

/** Null lets the request through. A gate changes nothing. */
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

/**
 * The account's policy, if it binds this request, and then its payer bucket.
 * `settledOnly` ignores trips in flight, for a payment that is only being queued.
 */
export async function limitsGate(
  turn: Turn,
  account: MeasuredAccount,
  { policyBinds, settledOnly = false }: { policyBinds: boolean; settledOnly?: boolean },
): Promise<Gate> {
  let verdict: Verdict = "OPEN";
  if (policyBinds) {
    verdict = policyVerdict(account.policy, account.spans, settledOnly ? 0 : countedInFlight(turn, account));
  }
  if (verdict === "OPEN") {
    const inFlight = settledOnly ? 0 : turn.use(TurnTrips).of(account.payerId).size;
    verdict = bucketVerdict(account.bucket, PAYER_TARIFF, inFlight);
  }
  if (verdict !== "CLOSED") return verdict === "OPEN" ? null : WAIT;
  const closures = await turn.use(TurnAccounts).closures(account);
  return limitRefusal(policyBinds ? closures : closures.filter(({ rule }) => rule === "payerBucket"), account);
}

/** What is not the account's own limit: the institution bucket, the provider's block and its rate limit. */
export async function providerGate(turn: Turn, account: MeasuredAccount, holdsProbe = false): Promise<Gate> {
  const institution = await turn.use(TurnBuckets).institution();
  const verdict = bucketVerdict(institution, INSTITUTION_TARIFF, institution.tripsInFlight);
  if (verdict === "CLOSED") return partnerRefusal("INSTITUTION_BUCKET", secondsUntilTokens(institution, 1, turn.now));
  const refusal = (holdsProbe ? null : blockRefusal(account.guard, turn.now)) ?? pauseRefusal(account.guard, turn.now);
  return refusal ?? (verdict === "OPEN" ? null : WAIT);
}
