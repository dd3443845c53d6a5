import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { FreshnessNote } from "@/components/fleet/freshness-note";
import { readPosition } from "@/components/fleet/read-position";
import { QueueList } from "@/components/signals/queue-list";
import { Card } from "@/components/ui/card";
import { FilterBar, SearchFilter, SegmentedFilter, SelectFilter } from "@/components/ui/filters";
import { PageHeader } from "@/components/ui/page-header";
import { Pagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { hasRole } from "@/lib/auth/access";
import { currentActor } from "@/lib/auth/current";
import { readFreshness } from "@/lib/fleet/read-freshness";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { listQueue, queueQuerySchema } from "@/lib/signals/list-queue";
import { SIGNAL_KINDS, SIGNAL_STATUSES } from "@/lib/signals/schemas";

const PAGE_SIZE = 20;

export default async function QueuePage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("viewer");
  const query = {
    ...(await readPageQuery(queueQuerySchema, searchParams)),
    ...(await readPosition(searchParams, PAGE_SIZE)),
  };
  const [t, freshness, queue] = await Promise.all([
    getTranslations("signals"),
    readFreshness(actor),
    listQueue(actor, query),
  ]);
  const isFiltered = query.search || query.kind || query.status === "ANY";
  return (
    <>
      <PageHeader title={t("title")} description={t("description")} actions={<FreshnessNote freshness={freshness} />} />
      <FilterBar>
        <SegmentedFilter
          param="status"
          label={t("statusFilter")}
          defaultValue="OPEN"
          options={SIGNAL_STATUSES.map((value) => ({ value, label: t(`tabs.${value}`) }))}
        />
        <SearchFilter param="search" label={t("search")} />
        <SelectFilter
          param="kind"
          label={t("kindFilter")}
          options={[
            { value: "", label: t("anyKind") },
            ...SIGNAL_KINDS.map((value) => ({ value, label: t(`kind.${value}`) })),
          ]}
        />
      </FilterBar>
      <Card flush>
        {queue.total > 0 ? (
          <QueueList items={queue.items} canReview={hasRole(actor, "operator")} />
        ) : (
          <EmptyState
            title={t(isFiltered ? "empty.filtered" : `empty.${query.status}`)}
            description={t("empty.hint")}
          />
        )}
        <Pagination page={query.page} pageSize={query.limit} total={queue.total} />
      </Card>
    </>
  );
}
