import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useFormat } from "@/lib/i18n/use-format";
import type { LookupItem } from "@/lib/lookups/list-lookups";

const OUTCOME_TONES: Record<LookupItem["outcome"], Tone> = {
  FOUND: "ok",
  NOT_FOUND: "warn",
  REJECTED: "warn",
  MALFORMED: "warn",
  ERROR: "danger",
  PENDING: "neutral",
};

export function LookupsTable({
  lookups,
  accountNames,
}: {
  lookups: LookupItem[];
  accountNames: Record<string, string>;
}): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  return (
    <Table
      label={t("log.lookups")}
      head={
        <>
          <Th>{t("usage.when")}</Th>
          <Th>{t("log.outcome")}</Th>
          <Th>{t("usage.key")}</Th>
          <Th>{t("usage.account")}</Th>
          <Th>{t("usage.origin")}</Th>
          <Th>{t("log.counted")}</Th>
          <Th numeric>{t("log.trip")}</Th>
        </>
      }
    >
      {lookups.map((lookup) => (
        <Tr key={lookup.id} className="whitespace-nowrap">
          <Td className="text-muted">
            <Time at={lookup.at} />
          </Td>
          <Td>
            <Badge tone={OUTCOME_TONES[lookup.outcome]}>
              {lookup.failure ? t(`log.failure.${lookup.failure}`) : t(`common.outcome.${lookup.outcome}`)}
            </Badge>
          </Td>
          <Td className="max-w-96 truncate text-xs">
            <code>{lookup.maskedKey}</code>{" "}
            {lookup.keyType && <span className="ml-1 text-muted">{t(`common.keyType.${lookup.keyType}`)}</span>}
          </Td>
          <Td className="max-w-56 truncate">
            <Link href={`/balde/${lookup.accountId}`} prefetch={false} className="hover:underline">
              {accountNames[lookup.accountId]}
            </Link>
          </Td>
          <Td>
            {lookup.transactionId ? (
              <Link href={`/pagamentos/${lookup.transactionId}`} prefetch={false} className="link">
                {t(`common.origin.${lookup.origin}`)}
              </Link>
            ) : (
              t(`common.origin.${lookup.origin}`)
            )}
          </Td>
          <Td className={lookup.counted ? undefined : "text-muted"}>
            {t(lookup.counted ? "common.yes" : "common.no")}
          </Td>
          <Td numeric className="text-muted">
            {lookup.tripMs === null ? "—" : `${format.number(lookup.tripMs)} ms`}
          </Td>
        </Tr>
      ))}
    </Table>
  );
}
