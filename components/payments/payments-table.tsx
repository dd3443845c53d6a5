import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Option } from "@/components/ui/controls";
import { ROW_LINK, Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useFormat } from "@/lib/i18n/use-format";
import type { PaymentView } from "@/lib/payments/present";
import { StatusBadge } from "./status-badge";

export function PaymentsTable({ payments, accounts }: { payments: PaymentView[]; accounts: Option[] }): ReactNode {
  const t = useTranslations("payments");
  const { reais } = useFormat();
  const accountNames = new Map(accounts.map(({ value, label }) => [value, label]));
  return (
    <Table
      label={t("title")}
      head={
        <>
          <Th>{t("payment")}</Th>
          <Th secondary>{t("account")}</Th>
          <Th secondary>{t("key")}</Th>
          <Th secondary>{t("situation")}</Th>
          <Th numeric>{t("amount")}</Th>
        </>
      }
    >
      {payments.map((payment) => (
        <Tr key={payment.transactionId}>
          <Td className="wrap-anywhere">
            <Link href={`/pagamentos/${payment.transactionId}`} prefetch={false} className={ROW_LINK}>
              {payment.externalId}
            </Link>
            <p className="text-muted text-xs">
              <Time at={payment.createdAt} />
            </p>
          </Td>
          <Td secondary className="wrap-anywhere">
            {accountNames.get(payment.accountId)}
          </Td>
          <Td secondary className="wrap-anywhere text-muted">
            {payment.maskedKey}
          </Td>
          <Td secondary>
            <StatusBadge {...payment} />
            {payment.waitingFor && <p className="mt-0.5 text-muted text-xs">{t(`wait.${payment.waitingFor}.title`)}</p>}
          </Td>
          <Td numeric>
            <p className="font-medium">{reais(payment.amount)}</p>
            <span className="md:hidden">
              <StatusBadge {...payment} />
            </span>
          </Td>
        </Tr>
      ))}
    </Table>
  );
}
