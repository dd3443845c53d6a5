import fc from "fast-check";
import { expect, test } from "vitest";
import { explainPolicy, isEnforcedOnPixOut, resolvePolicy } from "./policy";
import { limitsSchema, policySchema } from "./policy-schema";

test("with no policy at all the baseline holds", () => {
  const { windows, ...rest } = resolvePolicy({});
  const row = (name) => Object.values(windows).map((limits) => limits[name]);
  expect(rest).toEqual({
    maxLookupsPerMinute: 60,
    maxNotFoundPer5min: 20,
    maxLookupsPerDay: 500,
    enforceOnPixOut: false,
  });
  expect(Object.keys(windows).join(" ")).toBe("5m 15m 30m 1h 3h 6h 12h 24h 3d 7d 14d 30d");
  expect(row("minLookups")).toEqual([20, 30, 40, 50, 60, 80, 100, 100, 200, 300, 400, 500]);
  expect(row("maxUsageRatio")).toEqual([10, 8, 7, 6, 6, 5, 5, 4, 4, 3.5, 3, 3]);
  expect(row("maxFailureRatio")).toEqual([0.4, 0.4, 0.35, 0.35, 0.3, 0.3, 0.25, 0.2, 0.2, 0.15, 0.15, 0.15]);
});

test("each value is inherited on its own, even within a window", () => {
  const explained = explainPolicy({
    fleet: { enforceOnPixOut: true, windows: { "1h": { maxUsageRatio: 2 } } },
    tenant: { windows: { "1h": { minLookups: 30 } } },
    account: { enforceOnPixOut: false, windows: { "1h": {} } },
  });
  expect(explained.enforceOnPixOut).toEqual({ value: false, source: "account" });
  expect(explained.windows["1h"]).toEqual({
    minLookups: { value: 30, source: "tenant" },
    maxUsageRatio: { value: 2, source: "fleet" },
    maxFailureRatio: { value: 0.35, source: "baseline" },
  });
});

test("the value in force is the lowest of the inherited one and both tightenings", () => {
  const maybe = fc.option(fc.integer({ min: 1, max: 1000 }), { nil: undefined, freq: 2 });
  const layer = (value) => ({ maxLookupsPerDay: value, windows: { "30d": { minLookups: value } } });
  const property = fc.property(fc.tuple(maybe, maybe, maybe, maybe, maybe), (values) => {
    const [fleet, tenant, account, tenantTightening, accountTightening] = values.map(layer);
    const policy = resolvePolicy({ fleet, tenant, account, tenantTightening, accountTightening });
    const expected = Math.min(values[2] ?? values[1] ?? values[0] ?? 500, values[3] ?? 1e9, values[4] ?? 1e9);
    expect([policy.maxLookupsPerDay, policy.windows["30d"].minLookups]).toEqual([expected, expected]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("enforcement on payments can begin at a given time", () => {
  const policy = resolvePolicy({ fleet: { enforceOnPixOut: "2030-01-01T00:00:00-03:00" } });
  const start = Date.parse("2030-01-01T03:00:00Z");
  expect([start - 1, start].map((now) => isEnforcedOnPixOut(policy, now))).toEqual([false, true]);
});

test.each([
  { maxLookupsPerDay: 0 },
  { maxLookupsPerDay: 1.5 },
  { maxLookupsPerDay: 1e9 + 1 },
  { maxLookupsPerDay: null },
  { maxLookupsPerHour: 1 },
  { enforceOnPixOut: "tomorrow" },
  { windows: { "2h": {} } },
  { windows: { "1h": null } },
  { windows: { "1h": { enabled: false } } },
  { windows: { "1h": { minLookups: 0 } } },
  { windows: { "1h": { maxUsageRatio: 0.9 } } },
  { windows: { "1h": { maxFailureRatio: 0 } } },
  { windows: { "1h": { maxFailureRatio: 1.01 } } },
])("%j is not a policy", (policy) => {
  expect(policySchema.safeParse(policy).success).toBe(false);
});

test("the ends of each range are allowed, and a tightening cannot set enforceOnPixOut", () => {
  const limits = { maxLookupsPerDay: 1e9, windows: { "5m": { minLookups: 1, maxUsageRatio: 1, maxFailureRatio: 1 } } };
  expect(limitsSchema.parse(limits)).toEqual(limits);
  expect(limitsSchema.safeParse({ enforceOnPixOut: true }).success).toBe(false);
});
