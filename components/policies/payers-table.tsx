import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { targetPath } from "@/components/tenants/paths";
import { Button } from "@/components/ui/button";
import { ActionsTh, Table, Td, Th, Tr } from "@/components/ui/table";
import { useFormat } from "@/lib/i18n/use-format";
import type { PayerBucket } from "@/lib/policies/bucket-sizes";
import { BucketDialog } from "./bucket-dialog";

export function PayersTable({ payers, canResize }: { payers: PayerBucket[]; canResize: boolean }): ReactNode {
  const t = useTranslations("policies.buckets");
  const format = useFormat();
  return (
    <Table
      label={t("payer.title")}
      head={
        <>
          <Th>{t("document")}</Th>
          <Th secondary numeric>
            {t("tokens")}
          </Th>
          <Th numeric>{t("capacity")}</Th>
          <Th secondary numeric>
            {t("refillPerMinute")}
          </Th>
          {canResize && <ActionsTh />}
        </>
      }
    >
      {payers.map((payer) => (
        <Tr key={payer.document}>
          <Td>
            <p className="whitespace-nowrap font-medium">{format.document(payer.document)}</p>
            <p className="wrap-anywhere flex flex-wrap gap-x-3 text-muted text-xs">
              {payer.accounts.map(({ id, name }) => (
                <Link key={id} href={targetPath({ type: "account", id })} className="link">
                  {name}
                </Link>
              ))}
              {payer.accountCount > payer.accounts.length && `+${payer.accountCount - payer.accounts.length}`}
            </p>
          </Td>
          <Td secondary numeric>
            {format.number(payer.tokens)}
          </Td>
          <Td numeric>{format.number(payer.capacity)}</Td>
          <Td secondary numeric>
            {format.number(payer.refillPerMinute)}
          </Td>
          {canResize && (
            <Td numeric>
              <BucketDialog trigger={<Button size="sm">{t("resize")}</Button>} owner={payer.document} size={payer} />
            </Td>
          )}
        </Tr>
      ))}
    </Table>
  );
}
