import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { AuditTable } from "@/components/audit/audit-table";
import { auditPageFilterSchema } from "@/components/audit/filters";
import { VerifyDialog } from "@/components/audit/verify-dialog";
import { DownloadLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DateFilter, FilterBar, SearchFilter, SelectFilter } from "@/components/ui/filters";
import { PageHeader } from "@/components/ui/page-header";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { listAudit } from "@/lib/audit/list-audit";
import { currentActor } from "@/lib/auth/current";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { pageQuerySchema } from "@/lib/platform/paging";
import { EnforcementKind } from "@/prisma/generated/enums";

const FAMILIES = ["policy", "bucket", "review", "signal", "tenant", "account", "api_key", "user", "operator", "token"];

export default async function AuditPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("viewer");
  const filter = await readPageQuery(auditPageFilterSchema, searchParams);
  const { items, nextCursor } = await listAudit(actor, {
    ...filter,
    ...(await readPageQuery(pageQuerySchema, searchParams)),
  });
  const t = await getTranslations();
  const address = await searchParams;
  const exportQuery = new URLSearchParams(Object.keys(filter).map((name) => [name, String(address[name])]));
  const actions = [
    { value: "", label: t("audit.allActions") },
    ...Object.values(EnforcementKind).map((value) => ({ value, label: t(`audit.actions.${value}`) })),
    ...FAMILIES.map((value) => ({ value, label: t(`audit.families.${value}`) })),
  ];
  return (
    <>
      <PageHeader
        title={t("audit.title")}
        description={t("audit.description")}
        actions={
          <>
            <VerifyDialog />
            <DownloadLink href={`/api/portal/audit/export?${exportQuery}`}>{t("common.exportCsv")}</DownloadLink>
          </>
        }
      />
      <FilterBar>
        <SearchFilter param="search" label={t("audit.search")} className="w-72" />
        <SelectFilter param="action" label={t("audit.what")} options={actions} />
        <DateFilter param="from" label={t("audit.from")} />
        <DateFilter param="to" label={t("audit.to")} />
      </FilterBar>
      <Card flush>
        {items.length === 0 ? (
          <EmptyState title={t("audit.none")} description={t("audit.noneHint")} />
        ) : (
          <AuditTable items={items} />
        )}
        <CursorPagination nextCursor={nextCursor} />
      </Card>
    </>
  );
}
