import type { CountLimit, Policy } from "./policy";
import type { SpanTotals, Totals } from "./totals";
import { type Span, WINDOWS, type WindowName } from "./windows";

export const STATES = ["OK", "NEAR", "EXCEEDED"] as const;
export type State = (typeof STATES)[number];
export type RuleName = CountLimit | "maxFailureRatio" | "maxUsageRatio";

/** One rule over one span. Its functions take the totals within that span. */
export type Rule = {
  name: RuleName;
  window: Span;
  limit: (policy: Policy) => number;
  measure: (totals: Totals) => number;
  state: (policy: Policy, totals: Totals) => State;
};

function countRule(name: CountLimit, window: Span, measure: Rule["measure"]): Rule {
  return {
    name,
    window,
    limit: (policy) => policy[name],
    measure,
    state(policy, totals) {
      const used = measure(totals);
      if (used >= policy[name]) return "EXCEEDED";
      return used * 5 >= policy[name] * 4 ? "NEAR" : "OK";
    },
  };
}

function ratioRule(
  name: "maxFailureRatio" | "maxUsageRatio",
  window: WindowName,
  above: (totals: Totals) => number,
  below: (totals: Totals) => number,
): Rule {
  return {
    name,
    window,
    limit: (policy) => policy.windows[window][name],
    measure: (totals) => above(totals) / Math.max(1, below(totals)),
    state(policy, totals) {
      const limits = policy.windows[window];
      if (totals.lookups < limits.minLookups) return "OK";
      // One division of whole numbers gives the very double that the limit's decimal does, so a tie is exact.
      const divisor = Math.max(1, below(totals));
      if (above(totals) / divisor > limits[name]) return "EXCEEDED";
      return (above(totals) * 5) / (divisor * 4) >= limits[name] ? "NEAR" : "OK";
    },
  };
}

const lookups = (totals: Totals): number => totals.lookups;

export const COUNT_RULES: Record<CountLimit, Rule> = {
  maxLookupsPerMinute: countRule("maxLookupsPerMinute", "60s", lookups),
  maxNotFoundPer5min: countRule("maxNotFoundPer5min", "5m", (totals) => totals.notFound),
  maxLookupsPerDay: countRule("maxLookupsPerDay", "day", lookups),
};

export const RATIO_RULES = Object.fromEntries(
  WINDOWS.map((window) => [
    window,
    {
      failure: ratioRule("maxFailureRatio", window, (totals) => totals.unresolved, lookups),
      usage: ratioRule("maxUsageRatio", window, lookups, (totals) => totals.transfers),
    },
  ]),
) as Record<WindowName, { failure: Rule; usage: Rule }>;

/** In the order in which a refusal cites them: shortest window first. */
export const RULES: readonly Rule[] = [
  COUNT_RULES.maxLookupsPerMinute,
  COUNT_RULES.maxNotFoundPer5min,
  ...WINDOWS.flatMap((window) => [
    ...(window === "24h" ? [COUNT_RULES.maxLookupsPerDay] : []),
    RATIO_RULES[window].failure,
    RATIO_RULES[window].usage,
  ]),
];

export function isClosed(rule: Rule, policy: Policy, totals: Totals): boolean {
  return rule.state(policy, totals) === "EXCEEDED";
}

/** The first is the one that a refusal cites. */
export function closedRules(policy: Policy, spans: SpanTotals): Rule[] {
  return RULES.filter((rule) => isClosed(rule, policy, spans[rule.window]));
}

export function worstState(states: State[]): State {
  return states.includes("EXCEEDED") ? "EXCEEDED" : states.includes("NEAR") ? "NEAR" : "OK";
}
