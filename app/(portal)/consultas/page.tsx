import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { KeyFilter } from "@/components/log/key-filter";
import { LogHeader } from "@/components/log/log-header";
import { LookupsTable } from "@/components/log/lookups-table";
import { Card } from "@/components/ui/card";
import { SelectFilter } from "@/components/ui/filters";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { currentActor, orNotFound } from "@/lib/auth/current";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { listLookups } from "@/lib/lookups/list-lookups";
import { pageQuerySchema } from "@/lib/platform/paging";
import { accountNames, accountOptions } from "@/lib/usage/account-names";
import { logFiltersSchema, logScope } from "@/lib/usage/log-filters";
import { LookupOrigin, LookupOutcome } from "@/prisma/generated/enums";

export default async function LookupsPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("integrator");
  const t = await getTranslations();
  const filters = await readPageQuery(logFiltersSchema, searchParams);
  const page = await readPageQuery(pageQuerySchema, searchParams);
  const [{ items, nextCursor }, accounts] = await Promise.all([
    orNotFound(listLookups(actor, logScope(actor.tenantId, filters.accountId), { ...filters, ...page })),
    accountOptions(actor.tenantId),
  ]);
  const choices = (param: "origin" | "outcome", values: object): ReactNode => (
    <SelectFilter
      param={param}
      label={t(param === "origin" ? "usage.origin" : "log.outcome")}
      options={[
        { value: "", label: t(`log.any.${param}`) },
        ...Object.keys(values).map((value) => ({ value, label: t(`common.${param}.${value}`) })),
      ]}
    />
  );
  const empty = Object.keys(filters).length > 0 ? "noMatch" : "none";
  return (
    <>
      <LogHeader list="lookups" query={await searchParams} filters={filters} accounts={accounts}>
        {choices("origin", LookupOrigin)}
        {choices("outcome", LookupOutcome)}
      </LogHeader>
      <Card flush>
        <div className="border-b p-3">
          <KeyFilter />
        </div>
        {items.length > 0 ? (
          <LookupsTable lookups={items} accountNames={await accountNames(items)} />
        ) : (
          <EmptyState title={t(`log.${empty}`)} description={t(`log.${empty}Hint`)} />
        )}
        <CursorPagination nextCursor={nextCursor} />
      </Card>
    </>
  );
}
