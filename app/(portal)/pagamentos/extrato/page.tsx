import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { z } from "zod";
import { PaymentsHeader } from "@/components/payments/payments-header";
import { StatementTable } from "@/components/payments/statement-table";
import { Card } from "@/components/ui/card";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { currentActor, orNotFound } from "@/lib/auth/current";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { listStatement, readBalance } from "@/lib/payments/statement";
import { pageQuerySchema } from "@/lib/platform/paging";
import { accountOptions } from "@/lib/usage/account-names";

const querySchema = pageQuerySchema.extend({ accountId: z.string().optional() });

export default async function StatementPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("integrator");
  const accounts = await accountOptions(actor.tenantId);
  // A statement is of one account. Until one is chosen, the picker shows its first.
  const { accountId = accounts[0]?.value, ...query } = await readPageQuery(querySchema, searchParams);
  const balance = await orNotFound(readBalance(actor, accountId ? { accountId } : { tenantId: actor.tenantId }));
  const statement = accountId ? await listStatement(actor, accountId, query) : { items: [], nextCursor: null };
  const t = await getTranslations("payments.statement");
  return (
    <>
      <PaymentsHeader accounts={accounts} accountId={accountId} balance={balance} />
      <Card flush>
        {statement.items.length === 0 ? (
          <EmptyState title={t("empty")} description={t("emptyDescription")} />
        ) : (
          <StatementTable entries={statement.items} />
        )}
        <CursorPagination nextCursor={statement.nextCursor} />
      </Card>
    </>
  );
}
