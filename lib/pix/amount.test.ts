import fc from "fast-check";
import { expect, test } from "vitest";
import { parseAmountCents, toReais } from "./amount";

test.each([
  [19.99, 1999],
  ["19.99", 1999],
  [" 19.9 ", 1990],
  [0.01, 1],
  [1.15, 115],
  [4.35, 435],
  [1e9, 1e11],
])("%j reais are %i centavos", (reais, cents) => {
  expect(parseAmountCents(reais)).toBe(cents);
});

test.each([0, "0.00", -1, 0.001, 0.1 + 0.2, 1e9 + 0.01, 1e21, "1e3", "0x10", "1.000", "1,000", "", Number.NaN])(
  "%j is no amount",
  (reais) => {
    expect(parseAmountCents(reais)).toBeNull();
  },
);

test("any amount survives the wire, as a JSON number or as text", () => {
  const property = fc.property(fc.integer({ min: 1, max: 1e11 }), (cents) => {
    const text = `${Math.floor(cents / 100)}.${String(cents % 100).padStart(2, "0")}`;
    expect([parseAmountCents(text), parseAmountCents(JSON.parse(text))]).toEqual([cents, cents]);
    expect(toReais(cents)).toBe(JSON.parse(text));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
