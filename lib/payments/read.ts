import { z } from "zod";
import { reachAccount } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { requireScope, type Scope, within } from "@/lib/auth/scope";
import { openAnswer } from "@/lib/lookups/key-memory";
import { documentForPayer } from "@/lib/pix/document";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { type Page, pageQuerySchema, toPage } from "@/lib/platform/paging";
import { textSchema } from "@/lib/platform/validation";
import { Prisma } from "@/prisma/generated/client";
import { PaymentStatus } from "@/prisma/generated/enums";
import { openRecipient, type Payment, TIMELINE_STEPS } from "./payment";
import { type PaymentView, paymentSchema, presentPayment } from "./present";
import { PAYMENT_JSON } from "./store";

async function selectPayments(conditions: (Prisma.Sql | undefined)[], limit: number): Promise<Payment[]> {
  const where = Prisma.join(
    conditions.filter((condition) => condition !== undefined),
    " AND ",
  );
  const rows = await prisma().$queryRaw<{ payment: Payment }[]>`
    SELECT ${Prisma.raw(PAYMENT_JSON)} AS payment FROM payments p WHERE ${where}
    ORDER BY created_at DESC, id DESC LIMIT ${limit}`;
  return rows.map((row) => row.payment);
}

async function findWithin(scope: Scope, id: string): Promise<Payment> {
  const [payment] = await selectPayments([within(scope), Prisma.sql`id = ${id}`], 1);
  if (!payment) throw new BaldeError("not_found", "There is no such payment.");
  return payment;
}

/** Checks no access. */
export function findPayment(accountId: string, id: string): Promise<Payment> {
  return findWithin({ accountId }, id);
}

export async function getPayment(actor: Actor, accountId: string, transactionId: string): Promise<PaymentView> {
  await reachAccount(actor, accountId);
  return presentPayment(await findPayment(accountId, transactionId));
}

export const paymentDetailsSchema = paymentSchema.extend({
  description: z.string().nullable(),
  errorMessage: z.string().nullable(),
  cancellable: z.boolean(),
  recipient: z
    .object({ name: z.string(), document: z.string(), bankName: z.string() })
    .nullable()
    .meta({ description: "Known once the transfer is sent. A CPF is masked." }),
  timeline: z.array(
    z.object({
      at: z.iso.datetime(),
      step: z.enum(TIMELINE_STEPS),
      detail: z.string().optional().meta({
        description:
          "For waiting, the cause; for resolved, who paid the token (trip, lookup or fresh); for ended, the status.",
      }),
    }),
  ),
});
export type PaymentDetails = z.infer<typeof paymentDetailsSchema>;

export async function getPaymentDetails(actor: Actor, scope: Scope, transactionId: string): Promise<PaymentDetails> {
  await requireScope(actor, scope);
  const payment = await findWithin(scope, transactionId);
  const answer = payment.sealedAnswer === null ? null : openAnswer(payment.sealedAnswer);
  return {
    ...presentPayment(payment),
    description: openRecipient(payment).description ?? null,
    errorMessage: payment.error?.message ?? null,
    cancellable: payment.stage === "QUEUED",
    recipient: answer && {
      name: answer.owner.name,
      document: documentForPayer(answer.owner.document),
      bankName: answer.bank.name,
    },
    timeline: payment.timeline.map((entry) => ({ ...entry, at: new Date(entry.at).toISOString() })),
  };
}

export const paymentQuerySchema = pageQuerySchema.extend({
  externalId: z.string().max(255).optional().meta({ description: "The idempotency key of the payment." }),
  search: textSchema(255).optional().meta({ description: "A whole externalId, transaction id or end-to-end id." }),
  status: z.enum(PaymentStatus).optional(),
});

/** Names the accounts, because external ids are indexed under them and not under the tenant. */
function hasExternalId(scope: Scope, externalId: string): Prisma.Sql {
  const accounts =
    "accountId" in scope
      ? Prisma.sql`ARRAY[${scope.accountId}::text]`
      : Prisma.sql`ARRAY(SELECT id FROM accounts WHERE tenant_id = ${scope.tenantId})`;
  return Prisma.sql`account_id = ANY (${accounts}) AND external_id = ${externalId}`;
}

/** Each branch is an index probe, so a search costs the same in any number of payments. */
function matching(scope: Scope, text: string): Prisma.Sql {
  return Prisma.sql`id = ANY (ARRAY(
    SELECT lower(${text}::text)
    UNION ALL SELECT id FROM payments WHERE ${hasExternalId(scope, text)}
    UNION ALL SELECT payment_id FROM transfers WHERE end_to_end_id = ${text} OR provider_end_to_end_id = ${text}))`;
}

export async function listPayments(
  actor: Actor,
  scope: Scope,
  { cursor, limit, externalId, search, status }: z.output<typeof paymentQuerySchema>,
): Promise<Page<PaymentView>> {
  await requireScope(actor, scope);
  const payments = await selectPayments(
    [
      within(scope),
      cursor && Prisma.sql`(created_at, id) < (from_epoch_ms(${cursor.at.getTime()}), ${cursor.id})`,
      externalId === undefined ? undefined : hasExternalId(scope, externalId),
      search === undefined ? undefined : matching(scope, search),
      status && Prisma.sql`status = ${status}::payment_status`,
    ],
    limit + 1,
  );
  return toPage(payments, limit, ({ createdAt, id }) => ({ at: new Date(createdAt), id }), presentPayment);
}
