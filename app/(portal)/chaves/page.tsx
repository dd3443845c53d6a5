import { KeyRound } from "lucide-react";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { KeyRow } from "@/components/self-service/key-row";
import { NewKeyDialog } from "@/components/self-service/new-key-dialog";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { Table, Th } from "@/components/ui/table";
import { currentActor } from "@/lib/auth/current";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { pageQuerySchema } from "@/lib/platform/paging";
import { listApiKeys } from "@/lib/tenants/api-keys";
import { accountOptions } from "@/lib/usage/account-names";

export default async function ApiKeysPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("integrator");
  const query = await readPageQuery(pageQuerySchema, searchParams);
  const [keys, accounts] = await Promise.all([
    listApiKeys(actor, actor.tenantId, query),
    accountOptions(actor.tenantId),
  ]);
  const t = await getTranslations("self-service");
  return (
    <>
      <PageHeader
        title={t("keys.title")}
        description={t("keys.description")}
        actions={<NewKeyDialog accounts={accounts} />}
      />
      <Card flush>
        {keys.items.length === 0 ? (
          <EmptyState icon={<KeyRound />} title={t("keys.empty.title")} description={t("keys.empty.description")} />
        ) : (
          <Table
            label={t("keys.title")}
            head={
              <>
                <Th>{t("keys.key")}</Th>
                <Th secondary>{t("keys.access")}</Th>
                <Th secondary>{t("keys.lastUsed")}</Th>
                <Th secondary>{t("createdAt")}</Th>
                <Th>
                  <span className="sr-only">{t("actions")}</span>
                </Th>
              </>
            }
          >
            {keys.items.map((key) => (
              <KeyRow key={key.id} apiKey={key} />
            ))}
          </Table>
        )}
        <CursorPagination nextCursor={keys.nextCursor} />
      </Card>
    </>
  );
}
