import type { Bucket, Tariff } from "./bucket";
import type { Policy } from "./policy";
import { closedRules, isClosed, RULES, type Rule } from "./rules";
import { addTotals, ONE_TRANSFER, type SpanTotals, type Totals, totalsOfLookup } from "./totals";

/**
 * CLOSED on settled numbers alone; OPEN even if every trip in flight ends as badly as it can; otherwise UNDECIDED until
 * one of them ends. This is what keeps concurrent requests from overshooting a limit or being refused in vain.
 */
export type Verdict = "OPEN" | "UNDECIDED" | "CLOSED";

// A missing key moves every count and both ratios at least as far as any other outcome does.
const WORST_OUTCOME = totalsOfLookup("NOT_FOUND", true);

/** `transfersInFlight` are payments that may complete at any moment, which can only open a rule. */
export function policyVerdict(
  policy: Policy,
  spans: SpanTotals,
  countedInFlight: number,
  transfersInFlight = 0,
): Verdict {
  const isClosedWith =
    (more: Totals, times: number) =>
    (rule: Rule): boolean =>
      isClosed(rule, policy, addTotals(spans[rule.window], more, times));
  const closed = closedRules(policy, spans);
  if (closed.length > 0) return closed.some(isClosedWith(ONE_TRANSFER, transfersInFlight)) ? "CLOSED" : "UNDECIDED";
  return countedInFlight > 0 && RULES.some(isClosedWith(WORST_OUTCOME, countedInFlight)) ? "UNDECIDED" : "OPEN";
}

/** Each of `transfersInFlight` will give its token back or cost the rest of a miss. */
export function bucketVerdict(bucket: Bucket, tariff: Tariff, tripsInFlight: number, transfersInFlight = 0): Verdict {
  if (bucket.tokens + transfersInFlight < 1) return "CLOSED";
  const worstCost = tripsInFlight * tariff.missCost + transfersInFlight * (tariff.missCost - 1);
  return bucket.tokens - worstCost >= 1 ? "OPEN" : "UNDECIDED";
}
