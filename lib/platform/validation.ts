import { z } from "zod";
import { invalidField } from "./errors";

const MAX_DEPTH = 16;

/** PostgreSQL can store neither a NUL nor half of a surrogate pair. */
function refuseUnstorable(value: unknown, path: string[]): void {
  if (typeof value === "string" && (value.includes("\0") || !value.isWellFormed())) {
    throw invalidField(path.join(".") || "body", "must not contain a NUL or a broken Unicode character");
  }
  if (typeof value !== "object" || value === null) return;
  if (path.length > MAX_DEPTH) throw invalidField(path[0] ?? "body", "is nested too deeply");
  for (const [name, inner] of Object.entries(value)) refuseUnstorable(inner, [...path, name]);
}

/** Parses input from outside. The error names the first field at fault. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  refuseUnstorable(input, []);
  const result = schema.safeParse(input, { error: (issue) => (issue.input === undefined ? "is required" : undefined) });
  if (result.success) return result.data;
  // A misspelt name explains the missing field too, so it goes first.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? (issues[0] as z.core.$ZodIssue);
  if (issue.code !== "unrecognized_keys") throw invalidField(issue.path.join(".") || "body", issue.message);
  throw invalidField([...issue.path, issue.keys[0]].join("."), "is not a known field");
}

/** Required text, without the white space around it. */
export function textSchema(maxLength: number): z.ZodString {
  return z.string().trim().min(1, { error: "must not be empty" }).max(maxLength);
}

/** An ISO 8601 time with its offset in, a Date out. */
export const timeSchema = z.iso
  .datetime({ offset: true, error: "must be an ISO 8601 time, such as 2030-01-31T12:00:00Z" })
  .transform((text) => new Date(text))
  .refine((time) => time.getTime() >= 0 && time.getUTCFullYear() < 9000, { error: "must be from 1970 to 8999" });

export const idempotencyHeaderSchema = z.object({
  "idempotency-key": z
    .string({ error: "the Idempotency-Key header is required" })
    .min(1, { error: "the Idempotency-Key header must not be empty" })
    .max(255, { error: "the Idempotency-Key header may have 255 characters at most" }),
});
