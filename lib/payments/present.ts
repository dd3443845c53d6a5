import { z } from "zod";
import { toReais } from "@/lib/pix/amount";
import { KEY_TYPES } from "@/lib/pix/key";
import { PaymentKind, PaymentStatus } from "@/prisma/generated/enums";
import { type Payment, type Transfer, WAIT_CAUSES } from "./payment";

export const paymentSchema = z.object({
  transactionId: z.string(),
  accountId: z.string(),
  externalId: z.string().meta({ description: "The payment's idempotency key." }),
  kind: z.enum(PaymentKind),
  status: z.enum(PaymentStatus),
  endToEndId: z.string().nullable().meta({ description: "Null until the key is resolved." }),
  amount: z.number(),
  completedAmount: z.number(),
  keyType: z.enum(KEY_TYPES),
  maskedKey: z.string(),
  errorCode: z.string().optional(),
  waitingFor: z.enum(WAIT_CAUSES).optional(),
  safeToResend: z.boolean().meta({
    description: "True once it has failed with no money moved. Only then may it go again under a new idempotency key.",
  }),
  createdAt: z.iso.datetime(),
  endedAt: z.iso.datetime().nullable(),
  transfers: z
    .array(
      z.object({
        id: z.string(),
        amount: z.number(),
        status: z.enum(["PENDING", "COMPLETED", "FAILED"]),
        endToEndId: z.string(),
      }),
    )
    .optional()
    .meta({ description: "The parts of a BigPix, once they are sent." }),
});

/** As the API and webhooks show it. It holds no key, document or name. */
export type PaymentView = z.infer<typeof paymentSchema>;

export function shownEndToEndId(transfer: Transfer): string {
  return transfer.providerEndToEndId ?? transfer.endToEndId;
}

export function presentPayment(payment: Payment): PaymentView {
  return {
    transactionId: payment.id,
    accountId: payment.accountId,
    externalId: payment.externalId,
    kind: payment.kind,
    status: payment.status,
    endToEndId: payment.endToEndId,
    amount: toReais(payment.amountCents),
    completedAmount: toReais(payment.completedCents),
    keyType: payment.keyType,
    maskedKey: payment.maskedKey,
    errorCode: payment.error?.code,
    waitingFor: payment.waitingFor ?? undefined,
    safeToResend: payment.status === "FAILED",
    createdAt: new Date(payment.createdAt).toISOString(),
    endedAt: payment.endedAt === null ? null : new Date(payment.endedAt).toISOString(),
    transfers:
      payment.kind === "BIGPIX"
        ? payment.transfers.map((transfer) => ({
            id: transfer.id,
            amount: toReais(transfer.amountCents),
            status: transfer.status,
            endToEndId: shownEndToEndId(transfer),
          }))
        : undefined,
  };
}
