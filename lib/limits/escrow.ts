import { type Bucket, isOpen, type Tariff } from "./bucket";
import type { Policy } from "./policy";
import { closedRules, isClosed, RULES } from "./rules";
import { addTotals, type SpanTotals, totalsOfLookup } from "./totals";

/**
 * CLOSED on settled numbers alone; OPEN even if every trip in flight ends as badly as it can; otherwise UNDECIDED until
 * one of them ends. This is what keeps concurrent requests from overshooting a limit or being refused in vain.
 */
export type Verdict = "OPEN" | "UNDECIDED" | "CLOSED";

// A missing key moves every count and both ratios at least as far as any other outcome does.
const WORST_OUTCOME = totalsOfLookup("NOT_FOUND", true);

export function policyVerdict(policy: Policy, spans: SpanTotals, countedInFlight: number): Verdict {
  if (closedRules(policy, spans).length > 0) return "CLOSED";
  const mayClose =
    countedInFlight > 0 &&
    RULES.some((rule) => isClosed(rule, policy, addTotals(spans[rule.window], WORST_OUTCOME, countedInFlight)));
  return mayClose ? "UNDECIDED" : "OPEN";
}

export function bucketVerdict(bucket: Bucket, tariff: Tariff, tripsInFlight: number): Verdict {
  if (!isOpen(bucket)) return "CLOSED";
  return bucket.tokens - tripsInFlight * tariff.missCost >= 1 ? "OPEN" : "UNDECIDED";
}
