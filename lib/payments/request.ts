import { z } from "zod";
import type { DeclaredKeyType } from "@/lib/pix/key";
import { amountSchema, documentSchema, keyTypeSchema } from "@/lib/pix/schemas";

const DEFAULT_EXPIRY_SECONDS = 3600;
const MAX_EXPIRY_SECONDS = 86_400;

/** Many clients write null or an empty text for a field that they leave out. */
export function mayBeBlank<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> {
  return z.preprocess((value) => (value === null || value === "" ? undefined : value), schema.optional()).optional();
}

export const keySchema = z
  .string()
  .meta({ description: "A Pix key in any usual spelling.", examples: ["ana@example.com"] });

export const recipientDocumentSchema = mayBeBlank(documentSchema).meta({
  description: "The recipient's CPF or CNPJ. If the key belongs to someone else, the payment fails before money moves.",
});

export const descriptionSchema = mayBeBlank(z.string().max(140)).meta({ description: "Shown to the recipient." });

export const paymentBodySchema = z.strictObject({
  key: keySchema,
  keyType: mayBeBlank(keyTypeSchema),
  amount: amountSchema,
  document: recipientDocumentSchema,
  description: descriptionSchema,
  noCache: mayBeBlank(z.boolean()),
  expiresInSeconds: mayBeBlank(z.int().min(1).max(MAX_EXPIRY_SECONDS)).meta({
    description: `How long an asynchronous payment may wait for a closed limit. Default: ${DEFAULT_EXPIRY_SECONDS}.`,
  }),
});

/** `CASH_OUT` is synchronous or not as the account's acceptance says. */
export type Channel = "SYNC" | "ASYNC" | "BIGPIX" | "CASH_OUT";

export type PaymentRequest = {
  channel: Channel;
  externalId: string;
  key: string;
  keyType?: DeclaredKeyType;
  amountCents: number;
  document?: string;
  name?: string;
  description?: string;
  noCache?: boolean;
  expiresInSeconds?: number;
};

export function expirySecondsOf(request: PaymentRequest): number {
  return request.expiresInSeconds ?? DEFAULT_EXPIRY_SECONDS;
}
