import { Prisma } from "@/prisma/generated/client";
import { reachAccount, requireTenant } from "./access";
import type { Actor } from "./actor";

/** One account, or every account of a tenant. */
export type Scope = { accountId: string } | { tenantId: string };

export async function requireScope(actor: Actor, scope: Scope): Promise<void> {
  if ("accountId" in scope) await reachAccount(actor, scope.accountId);
  else requireTenant(actor, scope.tenantId, "read");
}

/** A condition on a table that has both `account_id` and `tenant_id`. */
export function within(scope: Scope): Prisma.Sql {
  return "accountId" in scope ? Prisma.sql`account_id = ${scope.accountId}` : Prisma.sql`tenant_id = ${scope.tenantId}`;
}
