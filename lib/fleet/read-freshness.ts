import { z } from "zod";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { prisma } from "@/lib/platform/database";

export const freshnessSchema = z.object({
  at: z.iso.datetime().meta({ description: "Now." }),
  updatedAt: z.iso.datetime().nullable().meta({ description: "The last update of the fleet's figures and signals." }),
  oldestReadAt: z.iso.datetime().nullable().meta({ description: "The oldest snapshot of an account in use." }),
  unreadAccounts: z.int().meta({ description: "Accounts that have no snapshot yet." }),
});
export type Freshness = z.infer<typeof freshnessSchema>;

type Row = { at: Date; updatedAt: Date | null; oldestReadAt: Date | null; unreadAccounts: number };

/** How old the figures of the fleet's screens are. */
export async function readFreshness(actor: Actor): Promise<Freshness> {
  requireOperator(actor, "viewer");
  const [row] = await prisma().$queryRaw<[Row]>`
    SELECT balde_now() AS at, (SELECT updated_at FROM fleet_progress) AS "updatedAt",
      min(read_at) FILTER (WHERE stale_at IS NOT NULL) AS "oldestReadAt",
      ((SELECT count(*) FROM accounts) - count(*))::int AS "unreadAccounts"
    FROM account_snapshots`;
  return {
    ...row,
    at: row.at.toISOString(),
    updatedAt: row.updatedAt?.toISOString() ?? null,
    oldestReadAt: row.oldestReadAt?.toISOString() ?? null,
  };
}
