import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { WindowFilter } from "@/components/fleet/figures";
import { FreshnessNote } from "@/components/fleet/freshness-note";
import { readPosition } from "@/components/fleet/read-position";
import { TenantsTable } from "@/components/fleet/tenants-table";
import { NewTenantDialog } from "@/components/tenants/new-tenant-dialog";
import { Card } from "@/components/ui/card";
import { FilterBar, SearchFilter, SelectFilter } from "@/components/ui/filters";
import { PageHeader } from "@/components/ui/page-header";
import { Pagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { hasRole } from "@/lib/auth/access";
import { currentActor } from "@/lib/auth/current";
import { LIST_WINDOWS } from "@/lib/fleet/list-query";
import { listFleetTenants, tenantsQuerySchema } from "@/lib/fleet/list-tenants";
import { readFreshness } from "@/lib/fleet/read-freshness";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { TenantStatus } from "@/prisma/generated/enums";

const querySchema = tenantsQuerySchema.extend({ sort: tenantsQuerySchema.shape.sort.unwrap().default("score") });

export default async function TenantsPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("viewer");
  const query = { ...(await readPageQuery(querySchema, searchParams)), ...(await readPosition(searchParams)) };
  const [t, freshness, { items, total }] = await Promise.all([
    getTranslations(),
    readFreshness(actor),
    listFleetTenants(actor, query),
  ]);
  const statuses = Object.values(TenantStatus).map((value) => ({ value, label: t(`fleet.tenants.${value}`) }));
  const emptiness = query.search || query.status || query.page > 1 ? "fleet.noMatch" : "fleet.tenants.empty";
  return (
    <>
      <PageHeader
        title={t("fleet.tenants.title")}
        description={t("fleet.tenants.count", { total })}
        actions={
          <>
            <FreshnessNote freshness={freshness} />
            {hasRole(actor, "admin") && <NewTenantDialog />}
          </>
        }
      />
      <FilterBar>
        <SearchFilter param="search" label={t("signals.search")} />
        <SelectFilter
          param="status"
          label={t("signals.statusFilter")}
          options={[{ value: "", label: t("fleet.tenants.all") }, ...statuses]}
        />
        <WindowFilter windows={LIST_WINDOWS} />
      </FilterBar>
      <Card flush>
        {total > 0 ? (
          <TenantsTable tenants={items} />
        ) : (
          <EmptyState title={t(`${emptiness}.title`)} description={t(`${emptiness}.hint`)} />
        )}
        <Pagination page={query.page} pageSize={query.limit} total={total} />
      </Card>
    </>
  );
}
