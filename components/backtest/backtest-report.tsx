import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { TimeChart } from "@/components/ui/time-chart";
import { useLimitText } from "@/components/usage/use-limit-text";
import type { Backtest, RuleCount } from "@/lib/backtest/schemas";
import { useFormat } from "@/lib/i18n/use-format";

const UNKNOWNS = ["reaction", "refused", "payments", "buckets", "period"] as const;

/** What a proposal would have done in the last 30 days, beside what happened. Fits a page or a dialog. */
export function BacktestReport({ result }: { result: Backtest }): ReactNode {
  const t = useTranslations("backtest");
  const format = useFormat();
  const { accounts, requests, newlyRefused, newlyServed, accountsNewlyRefused } = result;
  const verdict =
    requests === 0 ? "noTraffic" : newlyRefused > 0 ? "refusesMore" : newlyServed > 0 ? "refusesLess" : "same";
  const isCut =
    accounts.length < Math.max(result.accountsRefused, result.accountsActuallyRefused + accountsNewlyRefused);
  return (
    <section aria-label={t("title")} className="min-w-0 space-y-4">
      <Callout
        role="status"
        tone={newlyRefused > 0 ? "warn" : requests === 0 ? "neutral" : "ok"}
        title={t(`verdict.${verdict}`, { newlyRefused, newlyServed })}
      >
        {t("scope", {
          requests,
          accounts: result.accountsReplayed,
          from: format.date(result.from),
          to: format.date(result.to),
        })}
        {newlyRefused > 0 && newlyServed > 0 && ` ${t("alsoServed", { newlyServed })}`}
        {accountsNewlyRefused > 0 && ` ${t("firstRefusals", { accountsNewlyRefused })}`}
      </Callout>
      {accounts.length > 0 && (
        <>
          <TimeChart
            label={t("chart")}
            height={130}
            points={result.days}
            series={[
              { key: "replayedRefusals", label: t("replayedRefusals"), tone: "warn" },
              { key: "actualRefusals", label: t("actualRefusals"), tone: "accent", line: true },
            ]}
          />
          {result.accountsRefused > 1 && <CitedRules rules={result.rules} most={6} />}
          <div className="max-h-80 overflow-y-auto rounded-lg border print:max-h-none">
            <AccountTable accounts={accounts} />
          </div>
          {isCut && <p className="text-muted text-xs">{t("cut", { shown: accounts.length })}</p>}
        </>
      )}
      <details className="text-muted text-xs leading-5">
        <summary className="w-fit cursor-pointer rounded-xs font-medium">{t("unknowns.title")}</summary>
        <ul className="mt-1 list-disc pl-4">
          {UNKNOWNS.map((unknown) => (
            <li key={unknown}>{t(`unknowns.${unknown}`)}</li>
          ))}
        </ul>
      </details>
    </section>
  );
}

function AccountTable({ accounts }: Pick<Backtest, "accounts">): ReactNode {
  const t = useTranslations("backtest");
  const format = useFormat();
  return (
    <Table
      label={t("accounts")}
      head={
        <>
          <Th>{t("account")}</Th>
          <Th numeric secondary>
            {t("requests")}
          </Th>
          <Th numeric>{t("actual")}</Th>
          <Th numeric>{t("replayed")}</Th>
        </>
      }
    >
      {accounts.map((account) => (
        <Tr key={account.accountId}>
          <Td className="wrap-anywhere">
            {/* A new tab, so that the proposal being edited is not lost. */}
            <a
              href={`/admin/contas/${account.accountId}`}
              target="_blank"
              rel="noopener"
              className="font-medium hover:underline"
            >
              {account.accountName}
            </a>
            <span className="text-muted text-xs"> · {account.tenantName}</span>
            <CitedRules rules={account.rules} most={2} />
          </Td>
          <Td numeric secondary>
            {format.number(account.requests)}
          </Td>
          <Td numeric>{format.number(account.actualRefusals)}</Td>
          <Td numeric className="font-medium">
            {format.number(account.replayedRefusals)}
          </Td>
        </Tr>
      ))}
    </Table>
  );
}

function CitedRules({ rules, most }: { rules: RuleCount[]; most: number }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const text = useLimitText();
  const others = rules.slice(most).reduce((sum, { refusals }) => sum + refusals, 0);
  return (
    <ul className="flex flex-wrap gap-x-4 text-muted text-xs leading-5">
      {rules.slice(0, most).map(({ rule, window, refusals }) => (
        <li key={rule + window}>
          {text.name({ rule, window })}: <span className="text-ink">{format.number(refusals)}</span>
        </li>
      ))}
      {others > 0 && <li>{t("backtest.otherRules", { others })}</li>}
    </ul>
  );
}
