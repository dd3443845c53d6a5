import { Wallet } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { StateBadge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/states";
import { ROW_LINK, Table, Td, Th, Tr } from "@/components/ui/table";
import { RATIOS, RatioBar } from "@/components/usage/ratio-bar";
import type { Evidence } from "@/lib/enforcement/evidence";
import { useFormat } from "@/lib/i18n/use-format";
import type { WindowStanding } from "@/lib/limits/usage";
import { NewAccountDialog } from "./new-account-dialog";
import { targetPath } from "./paths";

type Props = { tenantId: string; evidence: Evidence; canCreate: boolean };

export function WorstAccountsCard({ tenantId, evidence: { accounts, accountCount }, canCreate }: Props): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const actions = (
    <>
      {accountCount > 0 && (
        <ButtonLink size="sm" href={`/admin/contas?tenantId=${tenantId}`}>
          {t("console.allAccounts", { accountCount })}
        </ButtonLink>
      )}
      {canCreate && <NewAccountDialog tenantId={tenantId} />}
    </>
  );
  return (
    <Card flush title={t("console.accounts")} description={t("console.worstAccounts")} actions={actions}>
      {accountCount === 0 ? (
        <EmptyState icon={<Wallet />} title={t("usage.accounts.none")} description={t("console.noAccountsHint")} />
      ) : (
        <Table
          label={t("console.accounts")}
          head={
            <>
              <Th>{t("usage.account")}</Th>
              <Th>{t("usage.state")}</Th>
              <Th secondary>{t("usage.window")}</Th>
              <Th secondary numeric>
                {t("usage.short.lookups")}
              </Th>
              {RATIOS.map((rule) => (
                <Th key={rule} secondary className="w-1/5">
                  {t(`common.rule.${rule}`)}
                </Th>
              ))}
            </>
          }
        >
          {accounts.map(({ accountId, name, state, windows }) => {
            const usage = (windows.find((one) => one.state === state && state !== "OK") ??
              windows.at(-1)) as WindowStanding;
            return (
              <Tr key={accountId}>
                <Td className="wrap-anywhere">
                  <Link href={targetPath({ type: "account", id: accountId })} className={ROW_LINK}>
                    {name}
                  </Link>
                </Td>
                <Td>
                  <StateBadge state={state} />
                </Td>
                <Td secondary>{usage.window}</Td>
                <Td secondary numeric>
                  {format.number(usage.lookups)}
                </Td>
                {RATIOS.map((rule) => (
                  <Td key={rule} secondary>
                    <RatioBar rule={rule} usage={usage} />
                  </Td>
                ))}
              </Tr>
            );
          })}
        </Table>
      )}
    </Card>
  );
}
