import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { STATE_TONES, TONES } from "@/components/ui/badge";
import { Table } from "@/components/ui/table";
import { useFormat } from "@/lib/i18n/use-format";
import type { WindowStanding } from "@/lib/limits/usage";
import { isUnderFloor, RATIOS, RatioBar } from "./ratio-bar";

const ROW_HEADING = "sticky left-0 z-1 w-32 min-w-28 py-2 pr-2 pl-4 align-top font-medium text-muted text-xs";

/** The twelve windows side by side: a burst shows on the left, a patient pattern on the right. */
export function WindowsTable({ windows, chosen }: { windows: WindowStanding[]; chosen?: string }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const cellClass = ({ window }: WindowStanding): string =>
    clsx("px-1.5 py-2 align-top last:pr-3", window === chosen && "bg-accent-soft/60");
  const row = (label: string, cell: (usage: WindowStanding) => ReactNode): ReactNode => (
    <tr key={label}>
      <th scope="row" className={`${ROW_HEADING} bg-surface`}>
        {label}
      </th>
      {windows.map((usage) => (
        <td key={usage.window} className={cellClass(usage)}>
          {cell(usage)}
        </td>
      ))}
    </tr>
  );
  const figure = (
    label: string,
    name: "lookups" | "minLookups" | "transfers" | "unresolved" | "refused" | "uncountedLookups",
  ): ReactNode =>
    row(label, (usage) => (
      <span className={clsx((usage[name] === 0 || name === "minLookups") && "text-muted")}>
        {format.number(usage[name])}
      </span>
    ));
  return (
    <Table
      label={t("usage.windows.title")}
      head={
        <>
          <th scope="col" className={`${ROW_HEADING} bg-canvas`}>
            {t("usage.window")}
          </th>
          {windows.map((usage) => (
            <th key={usage.window} scope="col" className={clsx(cellClass(usage), "w-[7.3%] font-semibold")}>
              {usage.window}
            </th>
          ))}
        </>
      }
    >
      {row(t("usage.state"), (usage) => (
        <WindowState usage={usage} />
      ))}
      {RATIOS.map((rule) => row(t(`common.rule.${rule}`), (usage) => <RatioBar rule={rule} usage={usage} stacked />))}
      {figure(t("usage.short.lookups"), "lookups")}
      {figure(t("common.rule.minLookups"), "minLookups")}
      {figure(t("usage.short.transfers"), "transfers")}
      {figure(t("usage.short.unresolved"), "unresolved")}
      {figure(t("usage.short.refused"), "refused")}
      {figure(t("usage.short.uncountedLookups"), "uncountedLookups")}
    </Table>
  );
}

function WindowState({ usage }: { usage: WindowStanding }): ReactNode {
  const t = useTranslations("usage.shortState");
  const { Icon, text } = TONES[isUnderFloor(usage) ? "neutral" : STATE_TONES[usage.state]];
  return (
    <span className={clsx("block font-medium text-xs", text)}>
      <Icon className="mb-0.5 size-3.5" />
      {t(isUnderFloor(usage) ? "underFloor" : usage.state)}
    </span>
  );
}
