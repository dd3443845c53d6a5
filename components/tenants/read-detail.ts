import type { Actor } from "@/lib/auth/actor";
import { orNotFound } from "@/lib/auth/current";
import { type AccountDetail, readAccount, readTenant, type TenantDetail } from "@/lib/tenants/read-target";
import type { Target } from "@/lib/tenants/target";

export function readDetail(actor: Actor, { type, id }: Target): Promise<TenantDetail | AccountDetail> {
  return orNotFound<TenantDetail | AccountDetail>(type === "tenant" ? readTenant(actor, id) : readAccount(actor, id));
}
