import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { RevokeKeyDialog } from "@/components/self-service/key-dialogs";
import { KeysCard } from "@/components/self-service/keys-card";
import { NewKeyDialog } from "@/components/self-service/new-key-dialog";
import { createTenantKeyAction, revokeTenantKeyAction } from "@/components/tenants/actions";
import { readDetail } from "@/components/tenants/read-detail";
import { TargetHeader } from "@/components/tenants/target-header";
import { UsersCard, usersQuerySchema } from "@/components/tenants/users-card";
import { hasRole } from "@/lib/auth/access";
import { currentActor } from "@/lib/auth/current";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { listApiKeys } from "@/lib/tenants/api-keys";
import { listUsers } from "@/lib/tenants/users";
import { accountOptions } from "@/lib/usage/account-names";

type Props = { params: Promise<{ tenantId: string }>; searchParams: SearchParams };

export default async function TenantAccessPage({ params, searchParams }: Props): Promise<ReactNode> {
  const actor = await currentActor("viewer");
  const { tenantId } = await params;
  const detail = await readDetail(actor, { type: "tenant", id: tenantId });
  const query = await readPageQuery(usersQuerySchema, searchParams);
  const [t, keys, users, accounts] = await Promise.all([
    getTranslations("self-service.keys"),
    listApiKeys(actor, tenantId, query),
    listUsers(actor, tenantId, { ...query, cursor: query.users }),
    accountOptions(tenantId),
  ]);
  const canManage = hasRole(actor, "admin");
  const values = { tenantId };
  return (
    <>
      <TargetHeader detail={detail} />
      <KeysCard
        keys={keys}
        title={t("title")}
        actions={canManage && <NewKeyDialog accounts={accounts} action={createTenantKeyAction} values={values} />}
        rowActions={(key) =>
          canManage && <RevokeKeyDialog apiKey={key} action={revokeTenantKeyAction} values={values} />
        }
      />
      <UsersCard tenantId={tenantId} users={users} canManage={canManage} />
    </>
  );
}
