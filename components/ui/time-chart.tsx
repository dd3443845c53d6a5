"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Bar, CartesianGrid, ComposedChart, Line, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import { useFormat } from "@/lib/i18n/use-format";
import type { Tone } from "./badge";

const DAY_MS = 86_400_000;
const AXIS = { tickLine: false, axisLine: false, tick: { fill: "var(--color-muted)", fontSize: 11 } };
// Spelled out, because Tailwind keeps only the variables that it finds in the source.
const COLOURS: Record<Tone | "other", string> = {
  accent: "var(--color-chart-accent)",
  ok: "var(--color-chart-ok)",
  warn: "var(--color-chart-warn)",
  danger: "var(--color-chart-danger)",
  neutral: "var(--color-chart-neutral)",
  other: "var(--color-chart-other)",
};

export interface Series<Key extends string> {
  key: Key;
  label: string;
  tone: keyof typeof COLOURS;
  /** Drawn as a line over the stacked bars. */
  line?: boolean;
}

interface TimeChartProps<Key extends string> {
  label: string;
  /** Evenly spaced and oldest first; `at` is the start of each interval. */
  points: readonly ({ at: string | number } & Record<NoInfer<Key>, number>)[];
  series: readonly Series<Key>[];
  height?: number;
}

/** Counts over time. The legend carries each series' total, so that the figures don't depend on telling colours apart. */
export function TimeChart<Key extends string>({ label, points, series, height = 200 }: TimeChartProps<Key>): ReactNode {
  const t = useTranslations("common");
  const format = useFormat();
  const spanMs = new Date(points.at(-1)?.at ?? 0).getTime() - new Date(points[0]?.at ?? 0).getTime();
  const tickFormat = spanMs > 2 * DAY_MS ? format.dayMonth : spanMs > 600_000 ? format.hourMinute : format.time;
  const totalOf = (key: Key): number => points.reduce((sum, point) => sum + point[key], 0);
  const isEmpty = series.every(({ key }) => totalOf(key) === 0);
  return (
    <figure aria-label={label} className="break-inside-avoid">
      <div className="relative" style={{ height }}>
        <ResponsiveContainer initialDimension={{ width: 320, height }}>
          <ComposedChart
            data={points}
            aria-label={label}
            margin={{ top: 6, right: 4, bottom: 0, left: 0 }}
            barCategoryGap="14%"
          >
            <CartesianGrid vertical={false} stroke="var(--color-line)" />
            <XAxis dataKey="at" tickFormatter={tickFormat} minTickGap={48} {...AXIS} />
            <YAxis width={44} allowDecimals={false} tickFormatter={format.compact} {...AXIS} />
            <Tooltip
              isAnimationActive={false}
              cursor={{ stroke: "var(--color-line-strong)" }}
              content={({ payload }) => {
                const point = payload[0]?.payload;
                if (!point) return null;
                return (
                  <div className="space-y-1 rounded-md border bg-surface px-3 py-2 text-xs shadow-lg">
                    <p className="font-medium">{format.dateTime(point.at)}</p>
                    {series.map((one) => (
                      <SeriesFigure key={one.key} series={one} figure={format.number(point[one.key])} />
                    ))}
                  </div>
                );
              }}
            />
            {series.map(({ key, tone, line }) =>
              line ? (
                <Line
                  key={key}
                  dataKey={key as string}
                  stroke={COLOURS[tone]}
                  strokeWidth={1.5}
                  dot={false}
                  isAnimationActive={false}
                />
              ) : (
                <Bar key={key} dataKey={key as string} stackId="all" fill={COLOURS[tone]} isAnimationActive={false} />
              ),
            )}
          </ComposedChart>
        </ResponsiveContainer>
        {isEmpty && <p className="absolute inset-0 grid place-items-center pb-6 text-muted">{t("nothingInPeriod")}</p>}
      </div>
      <figcaption className="mt-2 flex flex-wrap gap-x-5 gap-y-1 text-xs">
        {series.map((one) => (
          <SeriesFigure key={one.key} series={one} figure={format.number(totalOf(one.key))} />
        ))}
      </figcaption>
    </figure>
  );
}

function SeriesFigure({ series, figure }: { series: Series<string>; figure: string }): ReactNode {
  return (
    <p className="flex items-center gap-1.5">
      <span className={series.line ? "h-0.5 w-2" : "size-2 rounded-xs"} style={{ background: COLOURS[series.tone] }} />
      <span className="grow text-muted">{series.label}</span>
      <span className="font-medium">{figure}</span>
    </p>
  );
}
