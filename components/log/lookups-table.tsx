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
  const originOf = (lookup: LookupItem): ReactNode =>
    lookup.transactionId ? (
      <Link href={`/pagamentos/${lookup.transactionId}`} prefetch={false} className="link">
        {t(`common.origin.${lookup.origin}`)}
      </Link>
    ) : (
      t(`common.origin.${lookup.origin}`)
    );
  return (
    <Table
      label={t("log.lookups")}
      head={
        <>
          <Th secondary>{t("usage.when")}</Th>
          <Th>{t("log.outcome")}</Th>
          <Th>{t("usage.key")}</Th>
          <Th secondary>{t("usage.account")}</Th>
          <Th secondary>{t("usage.origin")}</Th>
          <Th secondary>{t("log.counted")}</Th>
          <Th numeric secondary>
            {t("log.trip")}
          </Th>
        </>
      }
    >
      {lookups.map((lookup) => (
        <Tr key={lookup.id} className="whitespace-nowrap">
          <Td secondary className="text-muted">
            <Time at={lookup.at} />
          </Td>
          <Td>
            <Badge tone={OUTCOME_TONES[lookup.outcome]}>
              {lookup.failure ? t(`log.failure.${lookup.failure}`) : t(`common.outcome.${lookup.outcome}`)}
            </Badge>
          </Td>
          <Td className="max-w-96 truncate text-xs max-md:w-full max-md:max-w-0">
            <code>{lookup.maskedKey}</code>{" "}
            {lookup.keyType && <span className="ml-1 text-muted">{t(`common.keyType.${lookup.keyType}`)}</span>}
            <p className="truncate text-muted md:hidden">
              <Time at={lookup.at} />
            </p>
            <p className="wrap-anywhere whitespace-normal text-muted md:hidden">
              {accountNames[lookup.accountId]} · {originOf(lookup)}
              {!lookup.counted && ` · ${t("log.notCounted")}`}
            </p>
          </Td>
          <Td secondary className="max-w-56 truncate">
            <Link href={`/balde/${lookup.accountId}`} prefetch={false} className="hover:underline">
              {accountNames[lookup.accountId]}
            </Link>
          </Td>
          <Td secondary>{originOf(lookup)}</Td>
          <Td secondary className={lookup.counted ? undefined : "text-muted"}>
            {t(lookup.counted ? "common.yes" : "common.no")}
          </Td>
          <Td numeric secondary className="text-muted">
            {lookup.tripMs === null ? "—" : `${format.number(lookup.tripMs)} ms`}
          </Td>
        </Tr>
      ))}
    </Table>
  );
}
