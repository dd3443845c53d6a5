import fc from "fast-check";
import { expect, test } from "vitest";
import { newPayerBucket } from "@/lib/limits/bucket";
import { BASELINE, recordOf, resolvePolicy } from "@/lib/limits/policy";
import { closedRules } from "@/lib/limits/rules";
import { addTotals, NO_TOTALS, totalsOfLookup } from "@/lib/limits/totals";
import { SPANS } from "@/lib/limits/windows";
import { headroomOf } from "./headroom";

const everywhere = (totals) => recordOf(SPANS, () => ({ ...NO_TOTALS, ...totals }));
const bucket = newPayerBucket("CNPJ");

function lookUpUntilRefused({ policy, spans, bucket }, outcome, cost) {
  for (let lookups = 0; ; lookups++) {
    const grown = recordOf(SPANS, (span) => addTotals(spans[span], totalsOfLookup(outcome, true), lookups));
    const [cited] = closedRules(policy, grown);
    if (cited) return { lookups, rule: cited.name, window: cited.window };
    if (bucket.tokens - lookups * cost < 1) return { lookups, rule: "payerBucket", window: null };
  }
}

test("a new account that never pays is stopped at the first sample floor, and by its bucket if it scans", () => {
  expect(headroomOf({ policy: BASELINE, spans: everywhere({}), bucket })).toEqual({
    ifFound: { lookups: 20, rule: "maxUsageRatio", window: "5m" },
    ifMissing: { lookups: 5, rule: "payerBucket", window: null },
  });
});

test("good keys can close a failure rate by reaching its floor", () => {
  const spans = everywhere({ lookups: 15, unresolved: 9, transfers: 50 });
  expect(headroomOf({ policy: BASELINE, spans, bucket }).ifFound).toEqual({
    lookups: 5,
    rule: "maxFailureRatio",
    window: "5m",
  });
});

test("headroom is what looking up one key at a time would find", () => {
  const upTo = (max, min = 0) => fc.integer({ min, max });
  const step = fc.record({ found: upTo(8), missing: upTo(2), transfers: upTo(12) });
  fc.assert(
    fc.property(
      fc.array(step, { minLength: 14, maxLength: 14 }),
      upTo(400, -19),
      upTo(200, 1),
      upTo(40, 1),
      (steps, tokens, perMinute, floor) => {
        let totals = NO_TOTALS;
        const spans = recordOf(SPANS, (_, index) => {
          const { found, missing, transfers } = steps[index];
          totals = addTotals(totals, {
            ...NO_TOTALS,
            lookups: found + missing,
            unresolved: missing,
            notFound: missing,
            transfers,
          });
          return totals;
        });
        const policy = resolvePolicy({
          account: { maxLookupsPerMinute: perMinute, windows: { "5m": { minLookups: floor, maxFailureRatio: 0.15 } } },
        });
        const measurement = { policy, spans, bucket: { ...bucket, capacity: 400, tokens } };
        expect(headroomOf(measurement)).toEqual({
          ifFound: lookUpUntilRefused(measurement, "FOUND", 1),
          ifMissing: lookUpUntilRefused(measurement, "NOT_FOUND", 20),
        });
      },
    ),
    { seed: 7, numRuns: 500 },
  );
});
