import { z } from "zod";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { limitsSchema, type PartialLimits } from "@/lib/limits/policy-schema";
import { openDocument } from "@/lib/meter/payer-document";
import { toReais } from "@/lib/pix/amount";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { Acceptance, AccountStatus, TenantStatus } from "@/prisma/generated/enums";

const common = z.object({ id: z.string(), name: z.string(), tightening: limitsSchema, createdAt: z.iso.datetime() });

export const tenantDetailSchema = common.extend({ status: z.enum(TenantStatus), accountCount: z.int() });
export type TenantDetail = z.infer<typeof tenantDetailSchema>;

export const accountDetailSchema = common.extend({
  status: z.enum(AccountStatus),
  document: z.string(),
  acceptance: z.enum(Acceptance),
  tenantId: z.string(),
  tenantName: z.string(),
  tenantStatus: z.enum(TenantStatus),
  available: z.number(),
  reserved: z.number(),
});
export type AccountDetail = z.infer<typeof accountDetailSchema>;

export async function readTenant(actor: Actor, id: string): Promise<TenantDetail> {
  requireOperator(actor, "viewer");
  const [tenant, accountCount] = await Promise.all([
    prisma().tenant.findUnique({ where: { id } }),
    prisma().account.count({ where: { tenantId: id } }),
  ]);
  if (!tenant) throw new BaldeError("not_found", "There is no such tenant.");
  const { name, status, tightening, createdAt } = tenant;
  return {
    id,
    name,
    status,
    tightening: tightening as PartialLimits,
    createdAt: createdAt.toISOString(),
    accountCount,
  };
}

export async function readAccount(actor: Actor, id: string): Promise<AccountDetail> {
  requireOperator(actor, "viewer");
  const [account, balance] = await Promise.all([
    prisma().account.findUnique({ where: { id }, include: { tenant: { select: { name: true, status: true } } } }),
    prisma().balance.findUnique({ where: { accountId: id } }),
  ]);
  if (!account) throw new BaldeError("not_found", "There is no such account.");
  return {
    id,
    name: account.name,
    status: account.status,
    tightening: account.tightening as PartialLimits,
    createdAt: account.createdAt.toISOString(),
    document: openDocument(account.sealedDocument),
    acceptance: account.acceptance,
    tenantId: account.tenantId,
    tenantName: account.tenant.name,
    tenantStatus: account.tenant.status,
    available: toReais(balance?.availableCents ?? 0),
    reserved: toReais(balance?.reservedCents ?? 0),
  };
}
