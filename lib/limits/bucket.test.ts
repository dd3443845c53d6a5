import fc from "fast-check";
import { expect, test } from "vitest";
import { charged, isOpen, newPayerBucket, PAYER_TARIFF, refilled, resized, secondsUntilTokens } from "./bucket";

const MINUTE = 60_000;
const spend = (bucket, cost, now = 0) => charged(bucket, cost, PAYER_TARIFF, now);

test("a CPF starts with 10 tokens and a CNPJ with 100, and each gains 2 a minute", () => {
  expect(newPayerBucket("CPF")).toMatchObject({ tokens: 10, capacity: 10, refillPerMinute: 2 });
  expect(newPayerBucket("CNPJ")).toMatchObject({ tokens: 100, capacity: 100, refillPerMinute: 2 });
});

test("at 5 tokens a missing key leaves −15, and the bucket opens 8 refills later", () => {
  const bucket = spend(spend(newPayerBucket("CPF"), 5), 20);
  expect(bucket.tokens).toBe(-15);
  expect(secondsUntilTokens(bucket, 1, 0)).toBe(480);
  expect([isOpen(refilled(bucket, 8 * MINUTE - 1)), isOpen(refilled(bucket, 8 * MINUTE))]).toEqual([false, true]);
});

test("refills are counted from when the bucket last fell below full", () => {
  const refull = spend(spend(newPayerBucket("CPF"), 1), -1, 10_000);
  const bucket = spend(spend(refull, 3, 25_000), 3, 50_000);
  expect([84_999, 85_000, 145_000, 1e12].map((now) => refilled(bucket, now).tokens)).toEqual([4, 6, 8, 10]);
});

test.each([
  [0, 500, 500],
  [60, 500, 440],
  [60, 50, -10],
  [60, 10, -19],
])("with %i tokens spent, a capacity of %i holds %i", (spent, capacity, tokens) => {
  const bucket = spend(newPayerBucket("CNPJ"), spent);
  const after = resized(bucket, { capacity, refillPerMinute: 20 }, PAYER_TARIFF, 45_000);
  expect(after).toMatchObject({ tokens, capacity });
  expect(refilled(after, MINUTE).tokens).toBe(Math.min(capacity, tokens + 20));
});

test("any history equals a second-by-second count, stays within −19 and the capacity, and tells exact waits", () => {
  const moves = fc.array(fc.tuple(fc.nat(200), fc.constantFrom(1, 20, 19, -1)), { maxLength: 30 });
  const property = fc.property(moves, (history) => {
    let bucket = newPayerBucket("CPF");
    let [tokens, secondsBelowFull, now] = [10, 0, 0];
    for (const [seconds, cost] of history) {
      for (let tick = 0; tick < seconds; tick++) {
        if (tokens < 10 && ++secondsBelowFull % 60 === 0) tokens = Math.min(10, tokens + 2);
      }
      if (tokens === 10) secondsBelowFull = 0;
      now += seconds * 1000;
      tokens = Math.max(-19, Math.min(10, tokens - cost));
      bucket = spend(bucket, cost, now);
      expect(bucket.tokens).toBe(tokens);
      const opensAt = now + secondsUntilTokens(bucket, 1, now) * 1000;
      expect(isOpen(refilled(bucket, opensAt))).toBe(true);
      expect(isOpen(refilled(bucket, opensAt - 1))).toBe(tokens >= 1);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
