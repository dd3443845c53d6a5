import type { Bucket } from "./bucket";
import type { Policy } from "./policy";
import type { Rule } from "./rules";
import type { Totals } from "./totals";

// Intl rounds the decimal half up, where toFixed would round its binary neighbour.
const oneDecimal = new Intl.NumberFormat("en-US", {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
  useGrouping: false,
});
const percent = new Intl.NumberFormat("en-US", { style: "percent", maximumFractionDigits: 0 });

/** The API's sentence for a closed rule. */
export function describeClosedRule(rule: Rule, policy: Policy, totals: Totals): string {
  const measured = rule.measure(totals);
  const limit = rule.limit(policy);
  const scope = `for this account in the last ${rule.window}`;
  switch (rule.name) {
    case "maxLookupsPerMinute":
      return `DICT lookup rate too high ${scope}: ${measured} lookups; max ${limit}`;
    case "maxNotFoundPer5min":
      return `Too many DICT lookups of keys that do not exist ${scope}: ${measured} not found; max ${limit}`;
    case "maxLookupsPerDay":
      return `DICT lookup daily limit reached for this account (America/Sao_Paulo): ${measured} lookups; max ${limit}`;
    case "maxFailureRatio":
      return `DICT lookup failure rate too high ${scope}: ${totals.unresolved} of ${totals.lookups} lookups did not resolve a key (${percent.format(measured)}); max ${percent.format(limit)}`;
    case "maxUsageRatio":
      return `DICT lookup usage too high ${scope}: ${totals.lookups} lookups for ${totals.transfers} successful transfers (${oneDecimal.format(measured)} per transfer); max ${oneDecimal.format(limit)}`;
  }
}

export function describeEmptyBucket({ tokens, capacity, refillPerMinute }: Bucket): string {
  return `DICT token bucket is empty for this payer: ${tokens} of ${capacity} tokens, ${refillPerMinute} more each minute [query limit exceeded | onz-0009]`;
}
