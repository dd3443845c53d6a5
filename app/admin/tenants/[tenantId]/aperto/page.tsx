import type { ReactNode } from "react";
import { TargetLimitsScreen } from "@/components/tenants/target-limits-screen";
import { currentActor } from "@/lib/auth/current";

type Props = { params: Promise<{ tenantId: string }> };

export default async function TenantTighteningPage({ params }: Props): Promise<ReactNode> {
  const actor = await currentActor("viewer");
  return <TargetLimitsScreen actor={actor} target={{ type: "tenant", id: (await params).tenantId }} tightening />;
}
