import type { ReactNode } from "react";
import { TargetOverview } from "@/components/tenants/target-overview";
import { currentActor } from "@/lib/auth/current";
import type { SearchParams } from "@/lib/http/page-query";

type Props = { params: Promise<{ tenantId: string }>; searchParams: SearchParams };

export default async function TenantPage({ params, searchParams }: Props): Promise<ReactNode> {
  const actor = await currentActor("viewer");
  return (
    <TargetOverview
      actor={actor}
      target={{ type: "tenant", id: (await params).tenantId }}
      searchParams={searchParams}
    />
  );
}
