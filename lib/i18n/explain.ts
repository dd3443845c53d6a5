import type { z } from "zod";
import type { Failure } from "@/lib/platform/errors";

type Values = Record<string, string | number | Date>;
export type Translate = ((key: string, values?: Values) => string) & { has(key: string): boolean };
export type Explanation = { message: string; fields: Record<string, string> };

const FORMATS: Record<string, string> = { email: "email", url: "url", date: "date", datetime: "date" };

function explainReason(t: Translate, details: Record<string, unknown> | undefined): string | undefined {
  const key = `reasons.${details?.reason}`;
  return t.has(key) ? t(key, details as Values) : undefined;
}

/** For a fault with no more precise text: what this kind of field takes. */
function explainField(t: Translate, name: PropertyKey | undefined): string {
  const key = `common.validation.field.${String(name)}`;
  return t(t.has(key) ? key : "common.validation.invalid");
}

function standardText(issue: z.core.$ZodIssue): string | undefined {
  if (issue.input === "" || (issue.input === undefined && issue.code !== "custom")) return "required";
  switch (issue.code) {
    case "too_small":
      if (issue.origin === "string") return "tooShort";
      return issue.origin === "array" ? "tooFew" : issue.inclusive ? "atLeast" : "above";
    case "too_big":
      if (issue.origin === "string") return "tooLong";
      return issue.origin === "array" ? "tooMany" : issue.inclusive ? "atMost" : "below";
    case "invalid_type":
      return { int: "integer", number: "number", date: "date" }[issue.expected as string];
    case "invalid_format":
      return FORMATS[issue.format];
    case "invalid_value":
      return "choice";
    default:
      return undefined;
  }
}

function explainIssue(t: Translate, issue: z.core.$ZodIssue): string {
  const reason = issue.code === "custom" ? explainReason(t, issue.params) : undefined;
  if (reason) return reason;
  const text = standardText(issue);
  const limit = Number(issue.code === "too_small" ? issue.minimum : issue.code === "too_big" ? issue.maximum : 0);
  return text ? t(`common.validation.${text}`, { limit }) : explainField(t, issue.path.at(-1));
}

/** The first fault of each field. The issues must have been parsed with `reportInput`. */
export function explainIssues(t: Translate, issues: z.core.$ZodIssue[]): Explanation {
  const fields: Record<string, string> = {};
  for (const issue of issues) fields[issue.path.join(".")] ??= explainIssue(t, issue);
  return { message: t("common.errors.invalid_request"), fields };
}

export function explainFailure(t: Translate, { code, details }: Failure): Explanation {
  const reason = explainReason(t, details);
  const message = reason ?? t(`common.errors.${code}`);
  if (!details?.field) return { message, fields: {} };
  const isVague = !reason && code === "invalid_request";
  return { message, fields: { [details.field]: isVague ? explainField(t, details.field.split(".").at(-1)) : message } };
}
