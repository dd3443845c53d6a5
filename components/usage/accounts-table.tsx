import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge, StateBadge } from "@/components/ui/badge";
import { ROW_LINK, Table, Td, Th, Tr } from "@/components/ui/table";
import { useFormat } from "@/lib/i18n/use-format";
import type { AccountRow } from "@/lib/usage/tenant-usage";
import { FIGURES } from "./figures";
import { isUnderFloor, RATIOS, RatioBar, RatioBars } from "./ratio-bar";
import { type Area, screenPaths } from "./screen-url";
import { isRatio, useLimitText } from "./use-limit-text";

interface AccountsTableProps {
  accounts: AccountRow[];
  area: Area;
}

/** A table on a wide screen; on a phone, the same figures as one block per account. */
export function AccountsTable({ accounts, area }: AccountsTableProps): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  // An account in trouble opens on the window that is the cause.
  const hrefOf = ({ accountId, cause, usage }: AccountRow): string =>
    screenPaths(area, (cause && isRatio(cause.rule) && cause.window) || usage.window).account(accountId);
  const name = (account: AccountRow): ReactNode => (
    <div className="min-w-0">
      <Link href={hrefOf(account)} prefetch={false} className={`${ROW_LINK} wrap-anywhere`}>
        {account.name}
      </Link>
      <p className="whitespace-nowrap text-muted text-xs">{format.document(account.document)}</p>
    </div>
  );
  return (
    <>
      <div className="max-md:hidden">
        <Table
          label={t("usage.accounts.title")}
          head={
            <>
              <Th>{t("usage.account")}</Th>
              <Th>{t("usage.state")}</Th>
              {FIGURES.map((figure) => (
                <Th key={figure} numeric>
                  {t(`usage.short.${figure}`)}
                </Th>
              ))}
              {RATIOS.map((rule) => (
                <Th key={rule} className="w-40">
                  {t(`common.rule.${rule}`)}
                </Th>
              ))}
            </>
          }
        >
          {accounts.map((account) => (
            <Tr key={account.accountId}>
              <Td className="min-w-40">{name(account)}</Td>
              <Td>
                <AccountState {...account} />
              </Td>
              {FIGURES.map((figure) => (
                <Td key={figure} numeric className={account.usage[figure] === 0 ? "text-muted" : undefined}>
                  {format.number(account.usage[figure])}
                </Td>
              ))}
              {RATIOS.map((rule) => (
                <Td key={rule}>
                  <RatioBar rule={rule} usage={account.usage} />
                </Td>
              ))}
            </Tr>
          ))}
        </Table>
      </div>
      <ul className="divide-y md:hidden">
        {accounts.map((account) => (
          <li key={account.accountId} className="relative space-y-2 px-4 py-3">
            <div className="grid grid-cols-2 gap-4">
              {name(account)}
              <AccountState {...account} />
            </div>
            <dl className="flex justify-between gap-2 text-xs">
              {FIGURES.map((figure) => (
                <div key={figure}>
                  <dt className="text-muted">{t(`usage.short.${figure}`)}</dt>
                  <dd className="font-medium text-sm">{format.number(account.usage[figure])}</dd>
                </div>
              ))}
            </dl>
            <div className="grid grid-cols-2 gap-4">
              <RatioBars usage={account.usage} />
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}

function AccountState({ status, state, cause, usage }: AccountRow): ReactNode {
  const t = useTranslations("usage");
  const text = useLimitText();
  return (
    <div>
      <div className="flex flex-wrap gap-1">
        {status === "SUSPENDED" && <Badge tone="danger">{t("suspended")}</Badge>}
        <StateBadge state={state} />
        {cause && (
          <span className="ml-0.5 whitespace-nowrap font-medium text-xs leading-5">{text.measured(cause)}</span>
        )}
      </div>
      {(cause || isUnderFloor(usage)) && (
        <p className="mt-0.5 text-muted text-xs">{cause ? text.name(cause) : t("underFloor")}</p>
      )}
    </div>
  );
}
