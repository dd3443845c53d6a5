import { z } from "zod";
import type { Integrator } from "@/lib/auth/actor";
import { failureHeaders, Reply } from "@/lib/http/reply";
import { amountSchema, keyTypeSchema } from "@/lib/pix/schemas";
import { ERRORS, type Failure, invalidField } from "@/lib/platform/errors";
import { answerPayment, paymentErrorStatus } from "./answer";
import { pay } from "./pay";
import type { Payment } from "./payment";
import { descriptionSchema, keySchema, mayBeBlank, recipientDocumentSchema } from "./request";

export const cashOutBodySchema = z.strictObject({
  value: amountSchema,
  externalId: z.string().min(1).max(255).meta({ description: "The idempotency key." }),
  description: descriptionSchema,
  accountId: mayBeBlank(z.string()).meta({ description: "Needed unless the API key is bound to an account." }),
  details: z.strictObject({
    key: keySchema,
    keyType: mayBeBlank(keyTypeSchema),
    name: mayBeBlank(z.string().max(200)),
    document: recipientDocumentSchema,
  }),
});

export const cashOutSchema = z.object({
  transactionId: z.string(),
  externalId: z.string(),
  status: z.enum(["PENDING", "CONFIRMED", "ERROR"]),
  generateTime: z.iso.datetime(),
});

const STATUSES = { PENDING: "PENDING", COMPLETED: "CONFIRMED", PARTIAL: "CONFIRMED", FAILED: "ERROR" } as const;

const PROVIDER_BLOCK = {
  code: "TOO_MANY_PIX_KEYS_NOT_FOUND",
  message:
    "Muitas tentativas com chaves Pix inexistentes. Saque por chave bloqueado temporariamente; tente novamente em instantes.",
};

/** This route's errors have upper-case codes and Portuguese messages. */
export function cashOutFailureReply(failure: Failure): Reply {
  const { code, details } = failure;
  const isBlock = code === "partner_rate_limited" && details?.source === "provider-guard";
  const message = details?.field
    ? `${ERRORS[code].portuguese}: verifique o campo ${details.field}`
    : ERRORS[code].portuguese;
  const body = {
    ...(isBlock ? PROVIDER_BLOCK : { code: code.toUpperCase(), message }),
    details: details?.field ? { ...details, problem: failure.message } : details,
  };
  return new Reply(paymentErrorStatus(code), body, failureHeaders(failure));
}

function show({ id, externalId, status, createdAt }: Payment): Reply {
  const generateTime = new Date(createdAt).toISOString();
  return new Reply(201, { transactionId: id, externalId, status: STATUSES[status], generateTime });
}

export async function cashOut(actor: Integrator, body: z.output<typeof cashOutBodySchema>): Promise<Reply> {
  const { value, externalId, description, details } = body;
  const accountId = body.accountId ?? actor.accountId;
  if (!accountId) throw invalidField("accountId", "is required, since this API key is not bound to an account");
  const request = { channel: "CASH_OUT", amountCents: value, externalId, description, ...details } as const;
  return answerPayment(await pay(actor, accountId, request), show, cashOutFailureReply);
}
