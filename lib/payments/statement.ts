import { z } from "zod";
import { reachAccount } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { requireScope, type Scope } from "@/lib/auth/scope";
import { toReais } from "@/lib/pix/amount";
import { prisma } from "@/lib/platform/database";
import { invalidField } from "@/lib/platform/errors";
import { type Page, type PageQuery, toPage } from "@/lib/platform/paging";
import { LedgerKind } from "@/prisma/generated/enums";

export const balanceSchema = z.object({
  available: z.number().meta({ description: "Reais." }),
  reserved: z.number().meta({ description: "Reais held by payments that have not ended." }),
});
export type BalanceView = z.infer<typeof balanceSchema>;

/** An account's balance, or the sum of a tenant's. */
export async function readBalance(actor: Actor, scope: Scope): Promise<BalanceView> {
  await requireScope(actor, scope);
  const accountIds =
    "accountId" in scope
      ? [scope.accountId]
      : (await prisma().account.findMany({ where: scope, select: { id: true } })).map(({ id }) => id);
  const { _sum } = await prisma().balance.aggregate({
    where: { accountId: { in: accountIds } },
    _sum: { availableCents: true, reservedCents: true },
  });
  return { available: toReais(_sum.availableCents ?? 0), reserved: toReais(_sum.reservedCents ?? 0) };
}

export const statementEntrySchema = balanceSchema.extend({
  id: z.string(),
  at: z.iso.datetime(),
  kind: z.enum(LedgerKind),
  amount: z.number(),
  transactionId: z.string().nullable().meta({ description: "Null for a credit." }),
});
export type StatementEntry = z.infer<typeof statementEntrySchema>;

/** The account's ledger, newest first, each entry with the balance that it left. */
export async function listStatement(
  actor: Actor,
  accountId: string,
  { cursor, limit }: PageQuery,
): Promise<Page<StatementEntry>> {
  await reachAccount(actor, accountId);
  if (cursor && !/^\d{1,18}$/.test(cursor.id)) throw invalidField("cursor", "belongs to another list");
  const rows = await prisma().ledgerEntry.findMany({
    where: { accountId, position: cursor && { lt: BigInt(cursor.id) } },
    orderBy: { position: "desc" },
    take: limit + 1,
  });
  return toPage(
    rows,
    limit,
    ({ at, position }) => ({ at, id: String(position) }),
    (row) => ({
      id: `led_${row.position}`,
      at: row.at.toISOString(),
      kind: row.kind,
      amount: toReais(row.amountCents),
      transactionId: row.kind === "CREDIT" ? null : row.reference,
      available: toReais(row.availableCents),
      reserved: toReais(row.reservedCents),
    }),
  );
}
