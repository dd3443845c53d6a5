import { clsx } from "clsx";
import type { ReactNode } from "react";
import { type LimitState, STATE_TONES, TONES } from "./badge";

const FILLS = { OK: "bg-chart-accent", NEAR: "bg-chart-warn", EXCEEDED: "bg-chart-danger" };

interface CeilingBarProps {
  /** Names the bar for screen readers. */
  label: string;
  value: number;
  ceiling: number;
  /** The two figures as the reader sees them. */
  valueText: string;
  ceilingText: string;
  state?: LimitState;
  /** Greyed, for a rule that cannot refuse yet. */
  inactive?: boolean;
  /** The ceiling under the bar, for a narrow column. */
  stacked?: boolean;
}

/** A measured value, its ceiling, and how much of the ceiling is used. */
export function CeilingBar({
  label,
  value,
  ceiling,
  valueText,
  ceilingText,
  state = "OK",
  inactive,
  stacked,
}: CeilingBarProps): ReactNode {
  const percent = Math.min(100, Math.max(0, (value / ceiling) * 100));
  const { Icon, text } = TONES[STATE_TONES[state]];
  const ceilingLabel = <span className="whitespace-nowrap text-muted text-xs">/ {ceilingText}</span>;
  return (
    // biome-ignore lint/a11y/useSemanticElements: a native meter can hold no text and takes little styling
    <div
      role="meter"
      aria-label={label}
      aria-valuemin={0}
      aria-valuemax={100}
      aria-valuenow={Math.round(percent)}
      aria-valuetext={`${valueText} / ${ceilingText}`}
      className="min-w-14"
    >
      <div className="flex flex-wrap items-baseline gap-x-1 whitespace-nowrap">
        <span className={clsx("font-medium", inactive && "text-muted", state !== "OK" && text)}>
          {state !== "OK" && !stacked && <Icon className="mr-1 inline size-3 align-[-1px]" />}
          {valueText}
        </span>
        {!stacked && ceilingLabel}
      </div>
      <div className="mt-1 h-1.5 overflow-clip rounded-full bg-line">
        <div
          className={clsx(
            "h-full rounded-full motion-safe:transition-[width] motion-safe:duration-500",
            inactive ? "bg-chart-neutral" : FILLS[state],
          )}
          style={{ width: `${percent}%` }}
        />
      </div>
      {stacked && ceilingLabel}
    </div>
  );
}
