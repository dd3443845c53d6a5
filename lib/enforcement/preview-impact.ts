import { z } from "zod";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { toReais } from "@/lib/pix/amount";
import { prisma } from "@/lib/platform/database";
import { findTarget, scopeOf, type Target } from "@/lib/tenants/target";

const payments = z.object({ count: z.int(), amount: z.number().meta({ description: "Reais." }) });

export const impactSchema = z.object({
  accounts: z.int(),
  suspendedAccounts: z.int().meta({ description: "Reactivating their tenant leaves these suspended." }),
  apiKeys: z.int().meta({ description: "Keys that can reach the target." }),
  users: z.int().meta({ description: "The tenant's portal users." }),
  unsentPayments: payments.meta({ description: "Suspending or disabling fails these and releases their amount." }),
  sentPayments: payments.meta({ description: "Already with the provider, and followed to their end in any case." }),
});
export type Impact = z.infer<typeof impactSchema>;

/** What an action on this target would reach, right now. */
export async function previewImpact(actor: Actor, target: Target): Promise<Impact> {
  requireOperator(actor, "viewer");
  const { tenantId, accountId } = await findTarget(prisma(), target);
  const reached = { tenantId, id: accountId ?? undefined };
  const [accounts, suspendedAccounts, apiKeys, users, pending] = await Promise.all([
    prisma().account.count({ where: reached }),
    prisma().account.count({ where: { ...reached, status: "SUSPENDED" } }),
    prisma().apiKey.count({
      where: {
        tenantId,
        revokedAt: null,
        AND: [
          { OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] },
          accountId ? { OR: [{ accountId }, { accountId: null }] } : {},
        ],
      },
    }),
    prisma().user.count({ where: { tenantId } }),
    prisma().payment.groupBy({
      by: ["stage"],
      where: { ...scopeOf(target), dueAt: { not: null } },
      _count: true,
      _sum: { amountCents: true },
    }),
  ]);
  const total = (sent: boolean): Impact["sentPayments"] => {
    const groups = pending.filter(({ stage }) => (stage === "SENT") === sent);
    return {
      count: groups.reduce((sum, group) => sum + group._count, 0),
      amount: toReais(groups.reduce((sum, group) => sum + (group._sum.amountCents ?? 0n), 0n)),
    };
  };
  return { accounts, suspendedAccounts, apiKeys, users, unsentPayments: total(false), sentPayments: total(true) };
}
