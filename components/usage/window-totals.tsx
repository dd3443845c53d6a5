import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SegmentedFilter } from "@/components/ui/filters";
import { Stat, StatGroup } from "@/components/ui/stat";
import { useFormat } from "@/lib/i18n/use-format";
import { WINDOWS } from "@/lib/limits/windows";
import type { TenantUsage } from "@/lib/usage/tenant-usage";
import { DEFAULT_WINDOW } from "@/lib/usage/window";
import { FIGURES } from "./figures";

const WINDOW_OPTIONS = WINDOWS.map((window) => ({ value: window, label: window }));

export function WindowPicker({ title }: { title: string }): ReactNode {
  const t = useTranslations("usage");
  return (
    <div className="-mb-2 flex flex-wrap items-center justify-between gap-2">
      <h2 className="font-semibold">{title}</h2>
      <SegmentedFilter
        param="window"
        label={t("window")}
        options={WINDOW_OPTIONS}
        defaultValue={DEFAULT_WINDOW}
        shallow
        className="max-sm:grid max-sm:w-full max-sm:grid-cols-6"
      />
    </div>
  );
}

export function WindowTotals({ totals }: { totals: TenantUsage["totals"] }): ReactNode {
  const t = useTranslations("usage");
  const format = useFormat();
  return (
    <StatGroup>
      {FIGURES.map((figure) => (
        <Stat
          key={figure}
          label={t(`figure.${figure}`)}
          value={format.number(totals[figure])}
          hint={t(`hint.${figure}`, { uncounted: totals.uncountedLookups })}
        />
      ))}
    </StatGroup>
  );
}
