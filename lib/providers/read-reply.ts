import { z } from "zod";
import type { HttpReply } from "./http-client";
import { type FoundAnswer, ProviderError } from "./provider";

/** Text from a provider, made safe to store and to show. */
export const providerText = z.string().transform((text) =>
  text
    .replace(/\p{Cc}+/gu, " ")
    .trim()
    .slice(0, 300)
    .toWellFormed(),
);

export const ownerDocument = z
  .string()
  .transform((document) => document.replace(/[-./\s]/g, "").toUpperCase())
  .pipe(z.string().regex(/^(?:[\d*]{11}|[\dA-Z]{12}\d{2})$/));

/** An unusable one is ignored: it must not keep a transfer's known result from being recorded. */
export const optionalEndToEndId = z
  .string()
  .regex(/^[!-~]{1,64}$/)
  .optional()
  .catch(undefined);

export function ownerTypeOf(document: string): FoundAnswer["owner"]["type"] {
  return document.length === 11 ? "NATURAL_PERSON" : "LEGAL_PERSON";
}

/** The bank as a payer sees it, when its name may be unknown. */
export function bankOf(ispb: string, name: string | undefined): FoundAnswer["bank"] {
  return { ispb, name: name ?? `ISPB ${ispb}` };
}

/** Errors name the fields at fault and never their values, which are personal data. */
export function readShape<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const fields = parsed.error.issues.map(({ path }) => path.join(".") || "body");
  throw new ProviderError(`the reply has a missing or invalid ${fields.join(", ")}`);
}

export function readJson<Schema extends z.ZodType>(schema: Schema, { status, body }: HttpReply): z.output<Schema> {
  let value: unknown;
  try {
    value = JSON.parse(body.toString());
  } catch {
    throw new ProviderError(`the reply, with status ${status}, is not JSON`);
  }
  return readShape(schema, value);
}

export function expectOk(reply: HttpReply): HttpReply {
  if (reply.status !== 200) throw new ProviderError(`the reply has status ${reply.status}`);
  return reply;
}
