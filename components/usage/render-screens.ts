import type { Actor } from "@/lib/auth/actor";
import { orNotFound } from "@/lib/auth/current";
import type { SearchParams } from "@/lib/http/page-query";
import { type AccountScreen, readAccountScreen, readTenantScreen, type TenantScreen } from "@/lib/usage/screens";
import { screenUrl } from "./screen-url";
import type { Rendered } from "./use-screen";

export async function renderTenant(
  actor: Actor,
  tenantId: string,
  query: SearchParams,
): Promise<Rendered<TenantScreen>> {
  return {
    url: screenUrl(`tenants/${tenantId}`, await query),
    data: await orNotFound(readTenantScreen(actor, tenantId, query)),
  };
}

export async function renderAccount(
  actor: Actor,
  accountId: string,
  query: SearchParams,
): Promise<Rendered<AccountScreen>> {
  return {
    url: screenUrl(`accounts/${accountId}`, await query),
    data: await orNotFound(readAccountScreen(actor, accountId, query)),
  };
}
