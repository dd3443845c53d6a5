import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import type { ComponentProps, ReactNode } from "react";

/** Scrolls sideways inside its card on a narrow screen. `head` is the row of `Th`, the children are the `Tr`. */
export function Table({ label, head, children }: { label: string; head: ReactNode; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div tabIndex={0} className="relative overflow-x-auto -outline-offset-2 print:overflow-visible">
      <table aria-label={label} className="w-full border-collapse text-left">
        <thead>
          <tr className="border-b bg-canvas">{head}</tr>
        </thead>
        <tbody className="divide-y">{children}</tbody>
      </table>
    </div>
  );
}

export function Tr({ className, ...props }: ComponentProps<"tr">): ReactNode {
  return <tr className={clsx("relative break-inside-avoid has-[.row-link]:hover:bg-canvas", className)} {...props} />;
}

/** Put on a link or a button to make its whole row clickable. */
export const ROW_LINK = "row-link rounded-xs text-left font-medium after:absolute after:inset-0";

interface CellOptions {
  numeric?: boolean;
  /** Left out on a phone. */
  secondary?: boolean;
}

const cellClass = ({ numeric, secondary }: CellOptions): string =>
  clsx(
    "px-3 first:pl-4 last:pr-4",
    numeric && "whitespace-nowrap text-right",
    secondary && "max-md:hidden print:table-cell",
  );

export function Th({ numeric, secondary, className, ...props }: ComponentProps<"th"> & CellOptions): ReactNode {
  return (
    <th
      scope="col"
      className={clsx(
        "h-8 whitespace-nowrap font-medium text-muted text-xs",
        cellClass({ numeric, secondary }),
        className,
      )}
      {...props}
    />
  );
}

/** Heads a column of buttons, for screen readers only. */
export function ActionsTh(): ReactNode {
  const t = useTranslations("common");
  return (
    <Th>
      <span className="sr-only">{t("actions")}</span>
    </Th>
  );
}

export function Td({ numeric, secondary, className, ...props }: ComponentProps<"td"> & CellOptions): ReactNode {
  return <td className={clsx("py-2.5", cellClass({ numeric, secondary }), className)} {...props} />;
}
