import { z } from "zod";
import { reasonSchema, recordAudit } from "@/lib/audit/record-audit";
import { reachAccount, requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { postCredit } from "@/lib/payments/credit";
import { toReais } from "@/lib/pix/amount";
import { amountSchema } from "@/lib/pix/schemas";
import { prisma } from "@/lib/platform/database";
import { findTarget } from "./target";

export const newCreditSchema = z.strictObject({ amount: amountSchema, reason: reasonSchema });

export const creditSchema = z.object({ amount: z.number(), available: z.number(), reserved: z.number() });

type NewCredit = { amountCents: number; reason: string; idempotencyKey: string };

/** The same idempotency key again adds nothing, and is not audited again. */
export async function creditAccount(
  actor: Actor,
  accountId: string,
  { amountCents, reason, idempotencyKey }: NewCredit,
): Promise<z.infer<typeof creditSchema> & { replayed: boolean }> {
  requireOperator(actor, "admin");
  const account = await reachAccount(actor, accountId);
  return prisma().$transaction(async (database) => {
    const { replayed, before, after } = await postCredit(database, account, amountCents, idempotencyKey);
    const credit = { amount: toReais(amountCents), available: toReais(after.availableCents) };
    if (!replayed) {
      await recordAudit(database, actor, {
        action: "account.credit",
        target: await findTarget(database, { type: "account", id: accountId }),
        reason,
        before: { available: toReais(before.availableCents) },
        after: credit,
      });
    }
    return { ...credit, reserved: toReais(after.reservedCents), replayed };
  });
}
