import { TZDate } from "@date-fns/tz";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** The twelve windows of the ratios. */
export const WINDOWS = ["5m", "15m", "30m", "1h", "3h", "6h", "12h", "24h", "3d", "7d", "14d", "30d"] as const;
export type WindowName = (typeof WINDOWS)[number];

/** Everything that a rule can measure over: the twelve, the last minute and the calendar day. */
export const SPANS = ["60s", "day", ...WINDOWS] as const;
export type Span = (typeof SPANS)[number];

export const WINDOW_MS: Record<Exclude<Span, "day">, number> = {
  "60s": MINUTE,
  "5m": 5 * MINUTE,
  "15m": 15 * MINUTE,
  "30m": 30 * MINUTE,
  "1h": HOUR,
  "3h": 3 * HOUR,
  "6h": 6 * HOUR,
  "12h": 12 * HOUR,
  "24h": DAY,
  "3d": 3 * DAY,
  "7d": 7 * DAY,
  "14d": 14 * DAY,
  "30d": 30 * DAY,
};

export const TIME_ZONE = "America/Sao_Paulo";

export type CalendarDay = { start: number; end: number };

// Time-zone arithmetic is slow, and nearly every call asks about the same day as the last.
let lastDay: CalendarDay = { start: 0, end: 0 };

export function calendarDay(now: number): CalendarDay {
  if (now >= lastDay.start && now < lastDay.end) return lastDay;
  const local = new TZDate(now, TIME_ZONE);
  const midnight = (days: number): number =>
    new TZDate(local.getFullYear(), local.getMonth(), local.getDate() + days, TIME_ZONE).getTime();
  lastDay = { start: midnight(0), end: midnight(1) };
  return lastDay;
}

/** The last millisecond before the span: it covers (edge, now]. */
export function spanEdge(span: Span, now: number): number {
  return span === "day" ? calendarDay(now).start - 1 : now - WINDOW_MS[span];
}
