import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { AccountsTable } from "@/components/fleet/accounts-table";
import { WindowFilter } from "@/components/fleet/figures";
import { FreshnessNote } from "@/components/fleet/freshness-note";
import { readPosition } from "@/components/fleet/read-position";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { FilterBar, SearchFilter, SelectFilter } from "@/components/ui/filters";
import { PageHeader } from "@/components/ui/page-header";
import { Pagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { currentActor } from "@/lib/auth/current";
import { accountsQuerySchema, listFleetAccounts } from "@/lib/fleet/list-accounts";
import { LIST_WINDOWS } from "@/lib/fleet/list-query";
import { readFreshness } from "@/lib/fleet/read-freshness";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { STATES } from "@/lib/limits/rules";

const querySchema = accountsQuerySchema.extend({ sort: accountsQuerySchema.shape.sort.unwrap().default("score") });

export default async function AccountsPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("viewer");
  const query = { ...(await readPageQuery(querySchema, searchParams)), ...(await readPosition(searchParams)) };
  const [t, freshness, { items, total }] = await Promise.all([
    getTranslations(),
    readFreshness(actor),
    listFleetAccounts(actor, query),
  ]);
  const choices = [
    { value: "", label: t("fleet.accounts.all") },
    ...STATES.toReversed().map((value) => ({ value, label: t(`common.state.${value}`) })),
    ...["SUSPENDED", "MANY_MISSING"].map((value) => ({ value, label: t(`fleet.accounts.${value}`) })),
  ];
  const emptiness = query.search || query.only || query.page > 1 ? "fleet.noMatch" : "fleet.accounts.empty";
  return (
    <>
      <PageHeader
        title={t("fleet.accounts.title")}
        description={t("fleet.accounts.count", { total })}
        actions={<FreshnessNote freshness={freshness} />}
      />
      <FilterBar>
        <SearchFilter param="search" label={t("signals.search")} />
        <SelectFilter param="only" label={t("fleet.columns.state")} options={choices} />
        <WindowFilter windows={LIST_WINDOWS} />
        {query.tenantId && (
          <ButtonLink variant="ghost" href="/admin/contas">
            {t("fleet.accounts.allTenants")}
          </ButtonLink>
        )}
      </FilterBar>
      <Card flush>
        {total > 0 ? (
          <AccountsTable accounts={items} />
        ) : (
          <EmptyState title={t(`${emptiness}.title`)} description={t(`${emptiness}.hint`)} />
        )}
        <Pagination page={query.page} pageSize={query.limit} total={total} />
      </Card>
    </>
  );
}
