import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { NewTokenDialog } from "@/components/operators/new-token-dialog";
import { TokensCard } from "@/components/operators/tokens-card";
import { UsersCard, usersQuerySchema } from "@/components/tenants/users-card";
import { PageHeader } from "@/components/ui/page-header";
import { hasRole } from "@/lib/auth/access";
import { currentActor } from "@/lib/auth/current";
import { readPageQuery, type SearchParams } from "@/lib/http/page-query";
import { listOperators } from "@/lib/operators/operators";
import { listTokens } from "@/lib/operators/tokens";

export default async function OperatorsPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const actor = await currentActor("viewer");
  const query = await readPageQuery(usersQuerySchema, searchParams);
  const [t, operators, tokens] = await Promise.all([
    getTranslations("console.users"),
    listOperators(actor, { ...query, cursor: query.users }),
    listTokens(actor, query),
  ]);
  const canManage = hasRole(actor, "admin");
  const options = operators.items.map(({ id, email }) => ({ value: id, label: email }));
  return (
    <>
      <PageHeader title={t("operatorsTitle")} description={t("roleHint")} />
      <UsersCard tenantId={null} users={operators} canManage={canManage} />
      <TokensCard
        tokens={tokens}
        canManage={canManage}
        actions={<NewTokenDialog operators={options} ownId={actor.id} />}
      />
    </>
  );
}
