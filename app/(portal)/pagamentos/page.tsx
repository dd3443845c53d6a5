import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { z } from "zod";
import { PaymentsHeader } from "@/components/payments/payments-header";
import { PaymentsTable } from "@/components/payments/payments-table";
import { Card } from "@/components/ui/card";
import { FilterBar, SearchFilter, SelectFilter } from "@/components/ui/filters";
import { AutoRefresh } from "@/components/ui/live";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { currentActor, orNotFound } from "@/lib/auth/current";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { listPayments, paymentQuerySchema } from "@/lib/payments/read";
import { readBalance } from "@/lib/payments/statement";
import { accountOptions } from "@/lib/usage/account-names";
import { PaymentStatus } from "@/prisma/generated/enums";

const querySchema = paymentQuerySchema.omit({ externalId: true }).extend({ accountId: z.string().optional() });

export default async function PaymentsPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("integrator");
  const { accountId, ...query } = await readPageQuery(querySchema, searchParams);
  const scope = accountId ? { accountId } : { tenantId: actor.tenantId };
  const [accounts, balance, { items, nextCursor }] = await orNotFound(
    Promise.all([accountOptions(actor.tenantId), readBalance(actor, scope), listPayments(actor, scope, query)]),
  );
  const t = await getTranslations("payments");
  const statuses = Object.values(PaymentStatus).map((value) => ({ value, label: t(`status.${value}`) }));
  const empty = query.search ? "notFound" : query.status ? "noMatch" : "empty";
  return (
    <>
      {items.some((payment) => payment.status === "PENDING") && <AutoRefresh seconds={5} />}
      <PaymentsHeader
        accounts={[{ value: "", label: t("allAccounts") }, ...accounts]}
        accountId={accountId}
        balance={balance}
      />
      <FilterBar>
        <SearchFilter param="search" label={t("search")} className="w-96" />
        <SelectFilter
          param="status"
          label={t("situation")}
          options={[{ value: "", label: t("anyStatus") }, ...statuses]}
        />
      </FilterBar>
      <Card flush>
        {items.length === 0 ? (
          <EmptyState title={t(`${empty}.title`)} description={t(`${empty}.description`)} />
        ) : (
          <PaymentsTable payments={items} accounts={accounts} />
        )}
        <CursorPagination nextCursor={nextCursor} />
      </Card>
    </>
  );
}
