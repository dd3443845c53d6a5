import { notFound } from "next/navigation";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { Playground } from "@/components/playground/playground";
import { SelectFilter } from "@/components/ui/filters";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { renderAccount } from "@/components/usage/render-screens";
import { currentActor } from "@/lib/auth/current";
import type { SearchParams } from "@/lib/http/page-query";
import { isSandbox } from "@/lib/providers";
import { accountOptions } from "@/lib/usage/account-names";

export default async function PlaygroundPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("integrator");
  if (!isSandbox()) notFound();
  const t = await getTranslations();
  const { accountId } = await searchParams;
  const accounts = await accountOptions(actor.tenantId);
  // Ids sort by age, and the oldest account is the likeliest to have a balance.
  const [oldest] = accounts.toSorted((a, b) => (a.value < b.value ? -1 : 1));
  const chosen = accounts.find(({ value }) => value === accountId) ?? oldest;
  return (
    <>
      <PageHeader
        title={t("playground.title")}
        description={t("playground.description")}
        actions={
          chosen && (
            <SelectFilter
              param="accountId"
              label={t("usage.account")}
              options={accounts}
              defaultValue={chosen.value}
              className="w-64"
            />
          )
        }
      />
      {chosen ? (
        <Playground key={chosen.value} rendered={await renderAccount(actor, chosen.value, searchParams)} />
      ) : (
        <EmptyState title={t("usage.accounts.none")} description={t("usage.accounts.noneHint")} />
      )}
    </>
  );
}
