import { z } from "zod";
import { amountSchema } from "@/lib/pix/schemas";

/** A `count` is whole, `money` has two decimals at most, a `share` is a fraction or a percentage. */
export type NumberKind = "count" | "money" | "ratio" | "share";

export type TypedNumber = { value: number } | { problem: "not_a_number" | "ambiguous_number" | "ambiguous_share" };

const PLAIN = /^(\d*)(?:[.,](\d+))?$/;
const GROUPED = /^([1-9]\d{0,2}([. ,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
const ONE_MARK_THEN_THREE_DIGITS = /^[1-9]\d{0,2}([.,])(\d{3})$/;

/** Whether the mark of "1.500" or "1,500" groups thousands, or null if it could be either. */
function groupsThousands(kind: NumberKind, mark: string, digits: string): boolean | null {
  if (kind === "count" || kind === "money") return true;
  if (kind === "share") return false;
  if (mark === ".") return digits === "000" ? true : null;
  return digits === "000" ? null : false;
}

/** Reads a number as Brazilians type it ("0,4", "40%", "1.000", "R$ 1.234,56"), or as English speakers do. */
export function parseTypedNumber(input: string, kind: NumberKind): TypedNumber {
  const tidy = input.trim().replace(/\s+/g, " ");
  const unit = { share: / ?%$/, money: /^R\$ ?/i, ratio: null, count: null }[kind];
  const text = unit ? tidy.replace(unit, "") : tidy;
  const isPercentage = kind === "share" && text !== tidy;

  const [, mark, digits = ""] = ONE_MARK_THEN_THREE_DIGITS.exec(text) ?? [];
  const isGrouped = mark ? groupsThousands(kind, mark, digits) : !PLAIN.test(text);
  if (isGrouped === null) return { problem: "ambiguous_number" };
  const match = (isGrouped ? GROUPED : PLAIN).exec(text);
  if (!match || text === "") return { problem: "not_a_number" };

  // Moving the point in the text keeps 7% at 0.07, where a division could miss it.
  const value = Number(`0${match[1]?.replace(/\D/g, "")}.${match.at(-1) ?? 0}e${isPercentage ? -2 : 0}`);
  return kind === "share" && !isPercentage && value >= 1 ? { problem: "ambiguous_share" } : { value };
}

/** A form's text in, a number out. */
export function typedNumberSchema(kind: NumberKind): z.ZodType<number, string> {
  return z
    .string()
    .max(40)
    .transform((text, context) => {
      const typed = parseTypedNumber(text, kind);
      if ("value" in typed) return typed.value;
      context.addIssue({ code: "custom", message: "must be a number", params: { reason: typed.problem } });
      return z.NEVER;
    });
}

/** Reais as typed in, centavos out. */
export const typedAmountSchema = typedNumberSchema("money").pipe(amountSchema as z.ZodType<number, number>);

/** Unrounded, and in a form that `parseTypedNumber` reads. */
export function toTypedNumber(value: number, kind: NumberKind, locale: string): string {
  const style = kind === "share" ? "percent" : "decimal";
  return value.toLocaleString(locale, { style, useGrouping: kind === "count", maximumSignificantDigits: 15 });
}
