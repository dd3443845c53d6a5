import { type Policy, type PolicyLayers, resolvePolicy } from "@/lib/limits/policy";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import type { Proposal } from "./schemas";

export type Subject = {
  identity: { accountId: string; accountName: string; tenantId: string; tenantName: string };
  /** The values that would be in force. */
  proposedPolicy: () => Policy;
};

type Row = Subject["identity"] & { layers: PolicyLayers };

function proposedLayers({ level, policy, limits }: Proposal): PolicyLayers {
  return { ...(policy && { [level]: policy }), ...(limits && { [`${level}Tightening`]: limits }) };
}

/** The accounts that a proposal reaches. */
export async function readSubjects(proposal: Proposal): Promise<Subject[]> {
  const { level, targetId = "" } = proposal;
  const rows = await prisma().$queryRaw<Row[]>`
    SELECT a.id AS "accountId", a.name AS "accountName", t.id AS "tenantId", t.name AS "tenantName",
      json_build_object('fleet', s.fleet_policy, 'tenant', t.policy, 'account', a.policy,
        'tenantTightening', t.tightening, 'accountTightening', a.tightening) AS layers
    FROM accounts a JOIN tenants t ON t.id = a.tenant_id, settings s
    WHERE CASE ${level} WHEN 'tenant' THEN t.id = ${targetId} WHEN 'account' THEN a.id = ${targetId} ELSE true END
    ORDER BY a.id`;
  const exists =
    rows.length > 0 ||
    level === "fleet" ||
    (level === "tenant" && (await prisma().tenant.count({ where: { id: targetId } })));
  if (!exists) throw new BaldeError("not_found", `There is no such ${level}.`);
  return rows.map(({ layers, ...identity }) => ({
    identity,
    proposedPolicy: () => resolvePolicy({ ...layers, ...proposedLayers(proposal) }),
  }));
}
