import type { ReactNode } from "react";
import { renderTenant } from "@/components/usage/render-screens";
import { TenantScreen } from "@/components/usage/tenant-screen";
import { currentActor } from "@/lib/auth/current";
import type { SearchParams } from "@/lib/http/page-query";

export default async function BucketPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("integrator");
  return (
    <TenantScreen
      area="portal"
      tenantId={actor.tenantId}
      rendered={await renderTenant(actor, actor.tenantId, searchParams)}
    />
  );
}
