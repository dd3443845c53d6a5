import fc from "fast-check";
import { expect, test } from "vitest";
import { policyVerdict } from "./escrow";
import { describeClosedRule } from "./messages";
import { BASELINE, recordOf, resolvePolicy } from "./policy";
import { COUNT_RULES, closedRules, RATIO_RULES } from "./rules";
import { addTotals, NO_TOTALS, totalsOfLookup } from "./totals";
import { SPANS } from "./windows";

const totals = (some) => ({ ...NO_TOTALS, ...some });
const everywhere = (some) => recordOf(SPANS, () => totals(some));
const inHour = (limits) => resolvePolicy({ account: { windows: { "1h": { minLookups: 1, ...limits } } } });
const { usage, failure } = RATIO_RULES["1h"];

test("rules are cited shortest window first, with the day just before 24h", () => {
  const closed = closedRules(BASELINE, everywhere({ lookups: 500, unresolved: 500, notFound: 500 }));
  const ratios = (windows) =>
    windows.split(" ").flatMap((name) => [`${name} maxFailureRatio`, `${name} maxUsageRatio`]);
  expect(closed.map(({ window, name }) => `${window} ${name}`)).toEqual([
    "60s maxLookupsPerMinute",
    "5m maxNotFoundPer5min",
    ...ratios("5m 15m 30m 1h 3h 6h 12h"),
    "day maxLookupsPerDay",
    ...ratios("24h 3d 7d 14d 30d"),
  ]);
});

test("a count is NEAR from 80% of its limit, and closed at it", () => {
  const states = [47, 48, 59, 60].map((lookups) =>
    COUNT_RULES.maxLookupsPerMinute.state(BASELINE, totals({ lookups })),
  );
  expect(states).toEqual(["OK", "NEAR", "NEAR", "EXCEEDED"]);
});

test("below minLookups a ratio is OK whatever it measures", () => {
  const states = [49, 50].map((lookups) => failure.state(BASELINE, totals({ lookups, unresolved: lookups })));
  expect(states).toEqual(["OK", "EXCEEDED"]);
});

test("a ratio exactly at its limit is open, and exactly at 80% of it is NEAR, for any decimal limit", () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 999 }),
    fc.integer({ min: 1, max: 1000 }),
    (permille, scale) => {
      const policy = inHour({ maxFailureRatio: permille / 1000, maxUsageRatio: (100 + permille) / 100 });
      const around = (ceiling) => [ceiling * 4 - 1, ceiling * 4, ceiling * 5, ceiling * 5 + 1];
      const failures = around(permille * scale).map((unresolved) => totals({ unresolved, lookups: 5000 * scale }));
      const usages = around((100 + permille) * scale).map((lookups) => totals({ lookups, transfers: 500 * scale }));
      expect(failures.map((some) => failure.state(policy, some))).toEqual(["OK", "NEAR", "NEAR", "EXCEEDED"]);
      expect(usages.map((some) => usage.state(policy, some))).toEqual(["OK", "NEAR", "NEAR", "EXCEEDED"]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each([
  [usage, { lookups: 29, transfers: 20 }, { maxUsageRatio: 1.15 }, "(1.5 per transfer); max 1.2"],
  [usage, { lookups: 167, transfers: 20 }, { maxUsageRatio: 8.25 }, "(8.4 per transfer); max 8.3"],
  [usage, { lookups: 1500 }, { maxUsageRatio: 1000 }, "0 successful transfers (1500.0 per transfer); max 1000.0"],
  [failure, { lookups: 200, unresolved: 57 }, { maxFailureRatio: 0.145 }, "(29%); max 15%"],
  [failure, { lookups: 8, unresolved: 5 }, { maxFailureRatio: 0.125 }, "(63%); max 13%"],
])("messages round half up: %#", (rule, some, limits, ending) => {
  expect(describeClosedRule(rule, inHour(limits), totals(some)).slice(-ending.length)).toBe(ending);
});

test("a request is admitted beside trips in flight exactly when no outcome of theirs could close a rule", () => {
  const small = fc.nat(12);
  const property = fc.property(small, small, small, fc.nat(5), (good, missing, transfers, inFlight) => {
    const policy = resolvePolicy({
      account: {
        maxLookupsPerMinute: 22,
        maxNotFoundPer5min: 8,
        windows: { "5m": { minLookups: 10, maxUsageRatio: 4 } },
      },
    });
    const settled = totals({ lookups: good + missing, unresolved: missing, notFound: missing, transfers });
    const closes = (some) => closedRules(policy, everywhere(some)).length > 0;
    let futures = [settled];
    for (let trip = 0; trip < inFlight; trip++) {
      const outcomes = ["FOUND", "NOT_FOUND", "ERROR"].map((outcome) => totalsOfLookup(outcome, outcome !== "ERROR"));
      futures = futures.flatMap((future) => outcomes.map((outcome) => addTotals(future, outcome)));
    }
    const expected = closes(settled) ? "CLOSED" : futures.some(closes) ? "UNDECIDED" : "OPEN";
    expect(policyVerdict(policy, everywhere(settled), inFlight)).toBe(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});
