import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Option } from "@/components/ui/controls";
import { SelectFilter } from "@/components/ui/filters";
import { PageHeader } from "@/components/ui/page-header";
import { Stat, StatGroup } from "@/components/ui/stat";
import { Tabs } from "@/components/ui/tabs";
import { useFormat } from "@/lib/i18n/use-format";
import type { BalanceView } from "@/lib/payments/statement";

interface PaymentsHeaderProps {
  accounts: Option[];
  accountId?: string;
  balance: BalanceView;
}

/** What stands above both the payments and the statement. */
export function PaymentsHeader({ accounts, accountId, balance }: PaymentsHeaderProps): ReactNode {
  const t = useTranslations("payments");
  const { reais } = useFormat();
  const figure = (amount: number): ReactNode => <span className="max-sm:text-base">{reais(amount)}</span>;
  const query = accountId ? `?accountId=${accountId}` : "";
  return (
    <>
      <PageHeader
        title={t("title")}
        description={t("description")}
        actions={<SelectFilter param="accountId" label={t("account")} className="sm:w-64" options={accounts} />}
      />
      <StatGroup>
        <Stat label={t("available")} value={figure(balance.available)} hint={t("availableHint")} />
        <Stat label={t("reserved")} value={figure(balance.reserved)} hint={t("reservedHint")} />
      </StatGroup>
      <Tabs
        label={t("views")}
        tabs={[
          { href: `/pagamentos${query}`, label: t("title") },
          { href: `/pagamentos/extrato${query}`, label: t("statement.title") },
        ]}
      />
    </>
  );
}
