import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { StateBadge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Stat, StatGroup } from "@/components/ui/stat";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { FIGURES } from "@/components/usage/figures";
import { isUnderFloor } from "@/components/usage/ratio-bar";
import { WindowsTable } from "@/components/usage/windows-table";
import type { Evidence } from "@/lib/enforcement/evidence";
import { useFormat } from "@/lib/i18n/use-format";
import { COUNT_LIMITS } from "@/lib/limits/policy";

const WRAPPING = "whitespace-normal! py-1";

/** The last 30 days' totals, each with the last 24 hours'. */
export function EvidenceStats({ evidence: { totals } }: { evidence: Evidence }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const over = (window: string, figure: (typeof FIGURES)[number]): number =>
    totals.find((row) => row.window === window)?.[figure] ?? 0;
  return (
    <StatGroup>
      {FIGURES.map((figure) => (
        <Stat
          key={figure}
          label={`${t(`usage.short.${figure}`)} · 30d`}
          value={format.number(over("30d", figure))}
          hint={t("enforcement.evidence.lastDay", { count: over("24h", figure) })}
        />
      ))}
    </StatGroup>
  );
}

type AccountEvidence = Evidence["accounts"][number];

/** `tall` puts one window on each row, which fits a printed page. */
export function AccountNumbers({ account, tall }: { account: AccountEvidence; tall?: boolean }): ReactNode {
  const t = useTranslations("common.rule");
  const { number } = useFormat();
  const { counts, bucket } = account;
  const figures = [
    ...COUNT_LIMITS.map((rule) => `${t(rule)}: ${number(counts[rule].used)}/${number(counts[rule].limit)}`),
    `${t("payerBucket")}: ${number(bucket.tokens)}/${number(bucket.capacity)}`,
  ];
  return (
    <Card
      flush
      title={account.name}
      description={figures.join(" · ")}
      actions={<StateBadge state={account.state} />}
      className="break-inside-avoid"
    >
      {tall ? <WindowRows account={account} /> : <WindowsTable windows={account.windows} />}
    </Card>
  );
}

function WindowRows({ account }: { account: AccountEvidence }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  return (
    <Table
      label={account.name}
      head={
        <>
          <Th>{t("usage.window")}</Th>
          <Th>{t("usage.state")}</Th>
          {FIGURES.map((figure) => (
            <Th key={figure} numeric className={WRAPPING}>
              {t(`usage.short.${figure}`)}
            </Th>
          ))}
          <Th numeric className={WRAPPING}>
            {t("common.rule.maxUsageRatio")}
          </Th>
          <Th numeric className={WRAPPING}>
            {t("common.rule.maxFailureRatio")}
          </Th>
        </>
      }
    >
      {account.windows.map((usage) => (
        <Tr key={usage.window} className={clsx("*:py-1!", usage.state === "EXCEEDED" && "bg-danger-soft font-medium")}>
          <Td className="font-medium">{usage.window}</Td>
          <Td className="whitespace-nowrap">
            {t(`usage.shortState.${isUnderFloor(usage) ? "underFloor" : usage.state}`)}
          </Td>
          {FIGURES.map((figure) => (
            <Td key={figure} numeric>
              {format.number(usage[figure])}
            </Td>
          ))}
          <Td numeric>
            {format.ratio(usage.usageRatio)} <span className="text-muted">/ {format.ratio(usage.maxUsageRatio)}</span>
          </Td>
          <Td numeric>
            {format.percent(usage.failureRatio)}{" "}
            <span className="text-muted">/ {format.percent(usage.maxFailureRatio)}</span>
          </Td>
        </Tr>
      ))}
    </Table>
  );
}

export function EvidenceView({ evidence, tall }: { evidence: Evidence; tall?: boolean }): ReactNode {
  const t = useTranslations("enforcement.evidence");
  const { accounts, accountCount } = evidence;
  return (
    <div className="space-y-4">
      <EvidenceStats evidence={evidence} />
      {accountCount > accounts.length && (
        <p className="text-muted">{t("worstOf", { shown: accounts.length, accountCount })}</p>
      )}
      {accounts.map((account) => (
        <AccountNumbers key={account.accountId} account={account} tall={tall} />
      ))}
    </div>
  );
}
