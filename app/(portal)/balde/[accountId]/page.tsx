import type { ReactNode } from "react";
import { AccountScreen } from "@/components/usage/account-screen";
import { renderAccount } from "@/components/usage/render-screens";
import { currentActor } from "@/lib/auth/current";
import type { SearchParams } from "@/lib/http/page-query";

type Props = { params: Promise<{ accountId: string }>; searchParams: SearchParams };

export default async function AccountBucketPage({ params, searchParams }: Props): Promise<ReactNode> {
  const actor = await currentActor("integrator");
  return <AccountScreen area="portal" rendered={await renderAccount(actor, (await params).accountId, searchParams)} />;
}
