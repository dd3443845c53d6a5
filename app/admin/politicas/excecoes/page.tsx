import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { ExceptionsTable } from "@/components/policies/exceptions-table";
import { PoliciesHeader } from "@/components/policies/policies-header";
import { Card } from "@/components/ui/card";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { currentActor } from "@/lib/auth/current";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { pageQuerySchema } from "@/lib/platform/paging";
import { listExceptions } from "@/lib/policies/list-exceptions";

export default async function ExceptionsPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("viewer");
  const { items, nextCursor } = await listExceptions(actor, await readPageQuery(pageQuerySchema, searchParams));
  const t = await getTranslations("policies.exceptions");
  return (
    <>
      <PoliciesHeader />
      <Card flush>
        {items.length === 0 ? (
          <EmptyState title={t("none")} description={t("noneHint")} />
        ) : (
          <ExceptionsTable items={items} />
        )}
        <CursorPagination nextCursor={nextCursor} />
      </Card>
    </>
  );
}
