import { expect, test } from "vitest";
import { typedAmountSchema } from "./typed-number";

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
