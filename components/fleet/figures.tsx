import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { PriorityBadge } from "@/components/signals/priority-badge";
import { SegmentedFilter, SortableTh } from "@/components/ui/filters";
import { Td } from "@/components/ui/table";
import type { FleetTenant } from "@/lib/fleet/list-tenants";
import { useFormat } from "@/lib/i18n/use-format";

type Figures = Pick<FleetTenant, "score" | "lookups" | "transfers" | "unresolved" | "refused">;

const COLUMNS = ["lookups", "transfers", "usageRatio", "failureRatio", "refused"] as const;

export function WindowFilter({ windows }: { windows: readonly string[] }): ReactNode {
  const t = useTranslations("fleet");
  const options = windows.map((window) => ({ value: window, label: window }));
  return <SegmentedFilter param="window" label={t("window")} defaultValue="24h" options={options} />;
}

/** The last columns of both the tenants' and the accounts' table. */
export function FigureHeadings(): ReactNode {
  const t = useTranslations("fleet.columns");
  return (
    <>
      {COLUMNS.map((column) => (
        <SortableTh key={column} column={column} numeric secondary>
          {t(column)}
        </SortableTh>
      ))}
      <SortableTh column="score" numeric isDefault>
        {t("score")}
      </SortableTh>
    </>
  );
}

export function FigureCells({ figures }: { figures: Figures }): ReactNode {
  const format = useFormat();
  const { score, lookups, transfers, unresolved, refused } = figures;
  const none = <span className="text-muted">–</span>;
  const cells = {
    lookups: format.number(lookups),
    transfers: format.number(transfers),
    usageRatio: lookups > 0 ? format.decimal(lookups / Math.max(1, transfers)) : none,
    failureRatio: lookups > 0 ? format.percent(unresolved / lookups, 0) : none,
    refused: format.number(refused),
  };
  return (
    <>
      {COLUMNS.map((column) => (
        <Td key={column} numeric secondary>
          {cells[column]}
        </Td>
      ))}
      <Td numeric>{score === null ? none : <PriorityBadge score={score} />}</Td>
    </>
  );
}
