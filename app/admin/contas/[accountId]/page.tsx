import type { ReactNode } from "react";
import { TargetOverview } from "@/components/tenants/target-overview";
import { currentActor } from "@/lib/auth/current";
import type { SearchParams } from "@/lib/http/page-query";

type Props = { params: Promise<{ accountId: string }>; searchParams: SearchParams };

export default async function AccountPage({ params, searchParams }: Props): Promise<ReactNode> {
  const actor = await currentActor("viewer");
  return (
    <TargetOverview
      actor={actor}
      target={{ type: "account", id: (await params).accountId }}
      searchParams={searchParams}
    />
  );
}
