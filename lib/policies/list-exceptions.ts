import { z } from "zod";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { limitsSchema, policySchema } from "@/lib/limits/policy-schema";
import { prisma } from "@/lib/platform/database";
import { type Page, type PageQuery, toPage } from "@/lib/platform/paging";
import { targetSchema } from "@/lib/tenants/target";

export const exceptionSchema = targetSchema.extend({
  name: z.string(),
  tenantName: z.string().nullable().meta({ description: "Of an account." }),
  policy: policySchema,
  tightening: limitsSchema,
});
export type PolicyException = z.infer<typeof exceptionSchema>;

/** The tenants, and then the accounts, that have a policy or a tightening of their own. */
export async function listExceptions(actor: Actor, { limit, cursor }: PageQuery): Promise<Page<PolicyException>> {
  requireOperator(actor, "viewer");
  const rows = await prisma().$queryRaw<PolicyException[]>`
    SELECT * FROM (
      SELECT 'tenant' AS type, id, name, NULL AS "tenantName", policy, tightening FROM tenants
      UNION ALL
      SELECT 'account', a.id, a.name, t.name, a.policy, a.tightening FROM accounts a JOIN tenants t ON t.id = a.tenant_id
    ) levels
    WHERE (policy <> '{}' OR tightening <> '{}') AND (id < ${cursor?.id ?? null}) IS NOT FALSE
    ORDER BY id DESC LIMIT ${limit + 1}`;
  return toPage(
    rows,
    limit,
    ({ id }) => ({ at: new Date(0), id }),
    (row) => row,
  );
}
