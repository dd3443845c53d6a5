import { calendarDay, WINDOW_MS } from "@/lib/limits/windows";
import type { Attempt, Behaviour } from "./behaviours";
import type { Random } from "./random";

export const MINUTE_MS = WINDOW_MS["60s"];
export const HOUR_MS = WINDOW_MS["1h"];
export const DAY_MS = WINDOW_MS["24h"];

export type Period = { from: number; to: number };

export function lastDays({ from, to }: Period, days: number): Period {
  return { from: Math.max(from, Math.round(to - days * DAY_MS)), to };
}

/** `insists`: sent even while an earlier refusal's Retry-After is running. */
export type TimedAttempt = Attempt & { at: number; insists?: boolean };

/** How busy each hour of a Brazilian business day is, in tenths of the peak. */
const BUSYNESS = [2, 1, 1, 1, 1, 1, 2, 4, 7, 9, 10, 10, 9, 9, 10, 10, 9, 9, 9, 8, 7, 5, 4, 3];
const MEAN_BUSYNESS = BUSYNESS.reduce((sum, tenths) => sum + tenths) / 240;

/** A machine's pace: arrivals at random, as likely by night as by day. */
export function aroundTheClock(random: Random, { from, to }: Period, perDay: number): number[] {
  const times: number[] = [];
  const gap = (): number => Math.ceil((-Math.log(1 - random.next()) * DAY_MS) / perDay);
  for (let at = from + gap(); at < to; at += gap()) times.push(at);
  return times;
}

/** People's pace: busy by day, quiet by night and at weekends. */
export function dailyRhythm(random: Random, period: Period, perDay: number): number[] {
  const midnight = calendarDay(period.to).start;
  return aroundTheClock(random, period, perDay / MEAN_BUSYNESS).filter((at) => {
    const local = new Date(at - (midnight % DAY_MS));
    const weekend = local.getUTCDay() % 6 === 0 ? 0.65 : 1;
    return random.chance(((BUSYNESS[local.getUTCHours()] as number) / 10) * weekend);
  });
}

export function batch(from: number, count: number, gapMs: number): number[] {
  return Array.from({ length: count }, (_, index) => Math.round(from + index * gapMs));
}

/** One batch at nine in the morning, every `everyDays` days. */
export function paydays(random: Random, { from, to }: Period, everyDays: number, count: number): number[] {
  const last = calendarDay(to).start + 9 * HOUR_MS - random.integer(0, everyDays - 1) * DAY_MS;
  const days = batch(last, Math.ceil((to - from) / (everyDays * DAY_MS)), -everyDays * DAY_MS).reverse();
  return days.flatMap((day) => batch(day, count, 4100)).filter((at) => at > from && at < to);
}

export function perform(behaviour: Behaviour, times: number[], insists = false): TimedAttempt[] {
  return times.map((at) => ({ ...behaviour(), at, insists }));
}
