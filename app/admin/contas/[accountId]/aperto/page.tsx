import type { ReactNode } from "react";
import { TargetLimitsScreen } from "@/components/tenants/target-limits-screen";
import { currentActor } from "@/lib/auth/current";

type Props = { params: Promise<{ accountId: string }> };

export default async function AccountTighteningPage({ params }: Props): Promise<ReactNode> {
  const actor = await currentActor("viewer");
  return <TargetLimitsScreen actor={actor} target={{ type: "account", id: (await params).accountId }} tightening />;
}
