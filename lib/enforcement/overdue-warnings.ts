import { prisma } from "@/lib/platform/database";

export type OverdueWarning = { id: string; tenantId: string; accountId: string | null; at: Date; deadline: Date };

/** Warnings past their deadline with no later action on the same target: an operator still owes a decision. */
export function overdueWarnings(now: Date): Promise<OverdueWarning[]> {
  return prisma().$queryRaw`
    SELECT id, tenant_id AS "tenantId", account_id AS "accountId", at, deadline
    FROM enforcement_actions warning
    WHERE action = 'WARN' AND deadline <= ${now} AND NOT EXISTS (
      SELECT FROM enforcement_actions later
      WHERE later.tenant_id = warning.tenant_id AND later.position > warning.position
        AND later.account_id IS NOT DISTINCT FROM warning.account_id)
    ORDER BY deadline`;
}
