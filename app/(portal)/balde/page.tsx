import { type ReactNode, Suspense } from "react";
import { LoadingState } from "@/components/ui/states";
import { renderTenant } from "@/components/usage/render-screens";
import { TenantScreen } from "@/components/usage/tenant-screen";
import type { Integrator } from "@/lib/auth/actor";
import { currentActor } from "@/lib/auth/current";
import type { SearchParams } from "@/lib/http/page-query";

async function Measured({ actor, query }: { actor: Integrator; query: SearchParams }): Promise<ReactNode> {
  return (
    <TenantScreen area="portal" tenantId={actor.tenantId} rendered={await renderTenant(actor, actor.tenantId, query)} />
  );
}

export default async function BucketPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("integrator");
  return (
    <Suspense fallback={<LoadingState />}>
      <Measured actor={actor} query={searchParams} />
    </Suspense>
  );
}
