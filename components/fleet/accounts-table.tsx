import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge, StateBadge } from "@/components/ui/badge";
import { SortableTh } from "@/components/ui/filters";
import { ROW_LINK, Table, Td, Tr } from "@/components/ui/table";
import { useLimitText } from "@/components/usage/use-limit-text";
import type { FleetAccount } from "@/lib/fleet/list-accounts";
import { useFormat } from "@/lib/i18n/use-format";
import { FigureCells, FigureHeadings } from "./figures";

export function AccountsTable({ accounts }: { accounts: FleetAccount[] }): ReactNode {
  const t = useTranslations("fleet");
  const format = useFormat();
  return (
    <Table
      label={t("accounts.title")}
      head={
        <>
          <SortableTh column="name">{t("columns.account")}</SortableTh>
          <SortableTh column="state" numeric secondary>
            {t("columns.state")}
          </SortableTh>
          <FigureHeadings />
        </>
      }
    >
      {accounts.map((account) => (
        <Tr key={account.id}>
          <Td className="wrap-anywhere">
            <Link href={`/admin/contas/${account.id}`} prefetch={false} className={ROW_LINK}>
              {account.name}
            </Link>
            <p className="text-muted text-xs">
              {account.tenantName} · <span className="whitespace-nowrap">{format.document(account.document)}</span>
            </p>
            <div className="mt-1 md:hidden">
              <Standing account={account} />
            </div>
          </Td>
          <Td numeric secondary>
            <Standing account={account} />
          </Td>
          <FigureCells figures={account} />
        </Tr>
      ))}
    </Table>
  );
}

function Standing({ account }: { account: FleetAccount }): ReactNode {
  const t = useTranslations();
  const text = useLimitText();
  const { status, tenantStatus, state, rule, ruleWindow } = account;
  if (tenantStatus === "DISABLED") return <Badge tone="danger">{t("fleet.accounts.tenantDisabled")}</Badge>;
  if (status === "SUSPENDED") return <Badge tone="danger">{t("fleet.accounts.SUSPENDED")}</Badge>;
  if (!state) return <Badge>{t("fleet.accounts.unread")}</Badge>;
  return (
    <>
      <StateBadge state={state} />
      {rule && <p className="text-muted text-xs">{text.name({ rule, window: ruleWindow })}</p>}
      {tenantStatus === "SUSPENDED" && <p className="text-muted text-xs">{t("fleet.accounts.tenantSuspended")}</p>}
    </>
  );
}
