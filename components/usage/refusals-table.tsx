"use client";

import { ShieldCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Drawer } from "@/components/ui/dialog";
import { CursorPagination } from "@/components/ui/pagination";
import { EmptyState } from "@/components/ui/states";
import { ROW_LINK, Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useFormat } from "@/lib/i18n/use-format";
import type { RefusalItem } from "@/lib/lookups/list-refusals";
import type { Page } from "@/lib/platform/paging";
import { RefusalDetails } from "./refusal-details";
import { useLimitText } from "./use-limit-text";

interface RefusalsTableProps {
  refusals: Page<RefusalItem>;
  /** Given when the rows are of several accounts. */
  accountNames?: Record<string, string>;
  shallow?: boolean;
}

export function RefusalsTable({ refusals, accountNames, shallow }: RefusalsTableProps): ReactNode {
  const t = useTranslations("usage");
  const format = useFormat();
  const text = useLimitText();
  // Held apart from its row, which newer refusals may push off the page while it is being read.
  const [opened, setOpened] = useState<RefusalItem | null>(null);
  const limitOf = ({ rule, window, cause }: RefusalItem): string =>
    rule ? text.name({ rule, window }) : t(`cause.${cause}`);
  return (
    <>
      {refusals.items.length === 0 ? (
        <EmptyState icon={<ShieldCheck />} title={t("refusals.none")} description={t("refusals.noneHint")} />
      ) : (
        <Table
          label={t("refusals.title")}
          head={
            <>
              <Th>{t("when")}</Th>
              {accountNames && <Th secondary>{t("account")}</Th>}
              <Th secondary>{t("key")}</Th>
              <Th>{t("refusals.limit")}</Th>
              <Th secondary numeric>
                {t("refusals.measuredOfCeiling")}
              </Th>
              <Th secondary numeric>
                Retry-After
              </Th>
            </>
          }
        >
          {refusals.items.map((refusal) => (
            <Tr key={refusal.id}>
              <Td className="text-muted">
                <Time at={refusal.at} />
              </Td>
              {accountNames && <Td secondary>{accountNames[refusal.accountId]}</Td>}
              <Td secondary className="max-w-56 truncate font-mono text-muted text-xs">
                {refusal.maskedKey}
              </Td>
              <Td>
                <button type="button" className={ROW_LINK} onClick={() => setOpened(refusal)}>
                  {limitOf(refusal)}
                </button>
              </Td>
              <Td secondary numeric>
                {refusal.rule
                  ? text.measured({ rule: refusal.rule, measured: refusal.measured ?? 0, limit: refusal.limit ?? 0 })
                  : "—"}
              </Td>

              <Td secondary numeric>
                {format.duration(refusal.retryAfterSeconds)}
              </Td>
            </Tr>
          ))}
        </Table>
      )}
      <CursorPagination nextCursor={refusals.nextCursor} shallow={shallow} />
      {opened && (
        <Drawer
          open
          onOpenChange={() => setOpened(null)}
          title={limitOf(opened)}
          description={t(`whose.${opened.cause}`)}
        >
          <RefusalDetails refusal={opened} accountName={accountNames?.[opened.accountId]} />
        </Drawer>
      )}
    </>
  );
}
