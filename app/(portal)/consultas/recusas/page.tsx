import type { ReactNode } from "react";
import { LogHeader } from "@/components/log/log-header";
import { Card } from "@/components/ui/card";
import { RefusalsTable } from "@/components/usage/refusals-table";
import { currentActor, orNotFound } from "@/lib/auth/current";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { listRefusals } from "@/lib/lookups/list-refusals";
import { pageQuerySchema } from "@/lib/platform/paging";
import { accountNames, accountOptions } from "@/lib/usage/account-names";
import { logFiltersSchema, logScope } from "@/lib/usage/log-filters";

export default async function RefusalsPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("integrator");
  const filters = await readPageQuery(logFiltersSchema, searchParams);
  const page = await readPageQuery(pageQuerySchema, searchParams);
  const [refusals, accounts] = await Promise.all([
    orNotFound(listRefusals(actor, logScope(actor.tenantId, filters.accountId), { ...filters, ...page })),
    accountOptions(actor.tenantId),
  ]);
  return (
    <>
      <LogHeader list="refusals" query={await searchParams} filters={filters} accounts={accounts} />
      <Card flush>
        <RefusalsTable refusals={refusals} accountNames={await accountNames(refusals.items)} />
      </Card>
    </>
  );
}
