import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ROW_LINK, Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useFormat } from "@/lib/i18n/use-format";
import type { StatementEntry } from "@/lib/payments/statement";

/** What an entry does to the available balance. A debit only spends what was already reserved. */
const SIGNS = { CREDIT: "+", RESERVE: "−", DEBIT: "", RELEASE: "+" };

export function StatementTable({ entries }: { entries: StatementEntry[] }): ReactNode {
  const t = useTranslations("payments");
  const { reais } = useFormat();
  return (
    <Table
      label={t("statement.title")}
      head={
        <>
          <Th>{t("statement.entry")}</Th>
          <Th secondary>{t("transaction")}</Th>
          <Th numeric>{t("amount")}</Th>
          <Th secondary numeric>
            {t("reserved")}
          </Th>
          <Th secondary numeric>
            {t("available")}
          </Th>
        </>
      }
    >
      {entries.map(({ id, kind, at, transactionId, amount, available, reserved }) => (
        <Tr key={id}>
          <Td>
            {transactionId ? (
              <Link href={`/pagamentos/${transactionId}`} prefetch={false} className={ROW_LINK}>
                {t(`statement.kind.${kind}`)}
              </Link>
            ) : (
              <span className="font-medium">{t(`statement.kind.${kind}`)}</span>
            )}
            <p className="text-muted text-xs">
              <Time at={at} />
            </p>
          </Td>
          <Td secondary>
            <code className="text-muted text-xs">{transactionId ?? "—"}</code>
          </Td>
          <Td numeric>
            <p className={SIGNS[kind] ? "font-medium" : "text-muted"}>
              {SIGNS[kind]}
              {reais(amount)}
            </p>
            <p className="text-muted text-xs md:hidden">{t("statement.left", { amount: reais(available) })}</p>
          </Td>
          <Td secondary numeric className="text-muted">
            {reais(reserved)}
          </Td>
          <Td secondary numeric>
            {reais(available)}
          </Td>
        </Tr>
      ))}
    </Table>
  );
}
