import fc from "fast-check";
import { expect, test } from "vitest";
import { parseTypedNumber, toTypedNumber, typedAmountSchema } from "./typed-number";

test.each([
  ["count", "1.000", 1000],
  ["count", " 1 000 ", 1000],
  ["count", "1\u00a0000", 1000],
  ["count", "1,000", 1000],
  ["count", "1.000.000", 1e6],
  ["count", "2.500,00", 2500],
  ["ratio", "3,5", 3.5],
  ["ratio", "3.5", 3.5],
  ["ratio", "3,125", 3.125],
  ["ratio", "1.000", 1000],
  ["ratio", "1.000,5", 1000.5],
  ["share", "0,4", 0.4],
  ["share", ",4", 0.4],
  ["share", "0.125", 0.125],
  ["share", "40%", 0.4],
  ["share", "7 %", 0.07],
  ["share", "12,500%", 0.125],
  ["share", "0,5%", 0.005],
])("as a %s, %j is %d", (kind, text, value) => {
  expect(parseTypedNumber(text, kind)).toEqual({ value });
});

test.each([
  ["ratio", "3.500", "ambiguous_number"],
  ["ratio", "1,000", "ambiguous_number"],
  ["share", "40", "ambiguous_share"],
  ["share", "1", "ambiguous_share"],
  ...["", " ", "-1", "1e3", "0x10", "1.00.0", "1.000.00", "10 00", "40%", "1,", "dez"].map((text) => [
    "count",
    text,
    "not_a_number",
  ]),
  ["share", "%", "not_a_number"],
])("as a %s, %j is never guessed at", (kind, text, problem) => {
  expect(parseTypedNumber(text, kind)).toEqual({ problem });
});

test.each(["pt-BR", "en"])("what a field shows in %s reads back as the same number", (locale) => {
  const numbers = fc.oneof(
    fc.tuple(fc.constant("count"), fc.integer({ min: 1, max: 1e9 })),
    fc.tuple(
      fc.constant("ratio"),
      fc.integer({ min: 100, max: 1e7 }).map((n) => n / 100),
    ),
    fc.tuple(
      fc.constant("share"),
      fc.integer({ min: 1, max: 1e5 }).map((n) => n / 1e5),
    ),
  );
  fc.assert(
    fc.property(numbers, ([kind, value]) => {
      expect(parseTypedNumber(toTypedNumber(value, kind, locale), kind)).toEqual({ value });
    }),
    { seed: 4, numRuns: 500 },
  );
});

test.each([
  ["19,99", 1999],
  ["19.9", 1990],
  [" R$ 1.234,56", 123_456],
  ["1,234.56", 123_456],
  ["1.000", 100_000],
  ["7", 700],
])("%j is %i centavos", (text, cents) => {
  expect(typedAmountSchema.parse(text)).toBe(cents);
});

test.each(["0", "0,001", "1.234.56", "1,2,3", "-5", "12.3456", "dez"])("%j is not an amount", (text) => {
  expect(typedAmountSchema.safeParse(text).success).toBe(false);
});
