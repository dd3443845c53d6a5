import type { ReactNode } from "react";
import { renderTenant } from "@/components/usage/render-screens";
import { TenantScreen } from "@/components/usage/tenant-screen";
import { currentActor, orNotFound } from "@/lib/auth/current";
import type { SearchParams } from "@/lib/http/page-query";
import { prisma } from "@/lib/platform/database";
import { findTarget } from "@/lib/tenants/target";

type Props = { params: Promise<{ tenantId: string }>; searchParams: SearchParams };

export default async function TenantBucketPage({ params, searchParams }: Props): Promise<ReactNode> {
  const actor = await currentActor("viewer");
  const { id, name } = await orNotFound(findTarget(prisma(), { type: "tenant", id: (await params).tenantId }));
  return (
    <TenantScreen
      area="admin"
      tenantId={id}
      back={{ href: `/admin/tenants/${id}`, label: name }}
      rendered={await renderTenant(actor, id, searchParams)}
    />
  );
}
