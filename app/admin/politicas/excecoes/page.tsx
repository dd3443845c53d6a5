import Link from "next/link";
import { useTranslations } from "next-intl";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { LimitsList } from "@/components/policies/limits-list";
import { PoliciesHeader } from "@/components/policies/policies-header";
import { targetPath } from "@/components/tenants/paths";
import { Card } from "@/components/ui/card";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { ROW_LINK, Table, Td, Th, Tr } from "@/components/ui/table";
import { currentActor } from "@/lib/auth/current";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { pageQuerySchema } from "@/lib/platform/paging";
import { listExceptions, type PolicyException } from "@/lib/policies/list-exceptions";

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
          <Exceptions items={items} />
        )}
        <CursorPagination nextCursor={nextCursor} />
      </Card>
    </>
  );
}

function Exceptions({ items }: { items: PolicyException[] }): ReactNode {
  const t = useTranslations("policies.exceptions");
  return (
    <Table
      label={t("title")}
      head={
        <>
          <Th className="w-1/4">{t("level")}</Th>
          <Th>{t("policy")}</Th>
          <Th>{t("tightening")}</Th>
        </>
      }
    >
      {items.map((item) => (
        <Tr key={item.id} className="align-top">
          <Td className="wrap-anywhere min-w-32">
            <Link href={`${targetPath(item)}/politica`} className={ROW_LINK}>
              {item.name}
            </Link>
            <p className="text-muted text-xs">{item.tenantName ?? t("wholeTenant")}</p>
          </Td>
          <Td>
            <LimitsList limits={item.policy} />
          </Td>
          <Td>
            <LimitsList limits={item.tightening} />
          </Td>
        </Tr>
      ))}
    </Table>
  );
}
