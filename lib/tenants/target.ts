import { z } from "zod";
import type { PartialLimits, PartialPolicy } from "@/lib/limits/policy-schema";
import type { Database } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import type { Acceptance, TenantStatus } from "@/prisma/generated/enums";

export const targetSchema = z.object({ type: z.enum(["tenant", "account"]), id: z.string() });

/** What an operator acts on. */
export type Target = z.infer<typeof targetSchema>;

export type FoundTarget = Target & {
  name: string;
  tenantId: string;
  /** Null for a tenant. */
  accountId: string | null;
  acceptance?: Acceptance;
  status: TenantStatus;
  policy: PartialPolicy;
  tightening: PartialLimits;
  /** Raised by each change of the policy or the tightening. */
  version: number;
};

export async function findTarget(database: Database, { type, id }: Target): Promise<FoundTarget> {
  const row = await (type === "tenant"
    ? database.tenant.findUnique({ where: { id } })
    : database.account.findUnique({ where: { id } }));
  if (!row) throw new BaldeError("not_found", `There is no such ${type}.`);
  return {
    type,
    id,
    name: row.name,
    tenantId: "tenantId" in row ? (row.tenantId as string) : id,
    accountId: type === "account" ? id : null,
    acceptance: "acceptance" in row ? (row.acceptance as Acceptance) : undefined,
    status: row.status,
    policy: row.policy as PartialPolicy,
    tightening: row.tightening as PartialLimits,
    version: row.policyVersion,
  };
}

/** Holds the target until the transaction ends, so that what is audited as "before" is what was replaced. */
export async function lockTarget(database: Database, target: Target): Promise<FoundTarget> {
  await (target.type === "tenant"
    ? database.$executeRaw`SELECT FROM tenants WHERE id = ${target.id} FOR NO KEY UPDATE`
    : database.$executeRaw`SELECT FROM accounts WHERE id = ${target.id} FOR NO KEY UPDATE`);
  return findTarget(database, target);
}

type TargetChange = Partial<Pick<FoundTarget, "name" | "acceptance" | "status" | "policy" | "tightening">> & {
  policyVersion?: number;
};

export async function updateTarget(database: Database, { type, id }: Target, data: TargetChange): Promise<void> {
  await (type === "tenant"
    ? database.tenant.updateMany({ where: { id }, data })
    : database.account.updateMany({ where: { id }, data: data as Omit<TargetChange, "status"> }));
}

/** A filter for the rows that belong to the target, in any table with `tenantId` and `accountId`. */
export function scopeOf({ type, id }: Target): { tenantId: string } | { accountId: string } {
  return type === "tenant" ? { tenantId: id } : { accountId: id };
}
