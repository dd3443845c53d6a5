import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { RevokeKeyDialog, RotateKeyDialog } from "@/components/self-service/key-dialogs";
import { KeysCard } from "@/components/self-service/keys-card";
import { NewKeyDialog } from "@/components/self-service/new-key-dialog";
import { PageHeader } from "@/components/ui/page-header";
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
      <KeysCard
        keys={keys}
        rowActions={(key) => (
          <>
            {!key.expiresAt && <RotateKeyDialog apiKey={key} />}
            <RevokeKeyDialog apiKey={key} />
          </>
        )}
      />
    </>
  );
}
