import { z } from "zod";
import { calendarDay, WINDOW_MS } from "@/lib/limits/windows";
import { prisma } from "@/lib/platform/database";

export const trafficSchema = z.object({
  at: z.iso.datetime().meta({ description: "The start of the interval." }),
  found: z.int(),
  notFound: z.int(),
  rejected: z.int(),
  malformed: z.int(),
  failed: z.int().meta({ description: "Trips that ended in a technical failure." }),
  throttled: z.int().meta({ description: "Trips that the provider blocked or rate-limited." }),
  tripMs: z.number().meta({ description: "The total time of answered trips." }),
  payments: z.int().meta({ description: "Completed payments." }),
  refusals: z.int(),
});
export type Traffic = z.infer<typeof trafficSchema>;

/** Trips that the directory answered, of either origin: what the central bank sees. */
export function answeredTrips({ found, notFound, rejected }: Traffic): number {
  return found + notFound + rejected;
}

/** Intervals from `first` on, of which the first is counted only from `from`. */
async function readIntervals(first: number, stepMs: number, count: number, from = first): Promise<Traffic[]> {
  const rows = await prisma().$queryRaw<(Omit<Traffic, "at"> & { at: Date })[]>`
    SELECT starts AS at, sums.*
    FROM generate_series(0, ${count - 1}::int) AS step, from_epoch_ms(${first}::float8 + step * ${stepMs}::float8) AS starts,
    LATERAL (
      SELECT coalesce(sum(found), 0)::float8 AS found, coalesce(sum(not_found), 0)::float8 AS "notFound",
        coalesce(sum(rejected), 0)::float8 AS rejected, coalesce(sum(malformed), 0)::float8 AS malformed,
        coalesce(sum(failed), 0)::float8 AS failed, coalesce(sum(throttled), 0)::float8 AS throttled,
        coalesce(sum(trip_ms), 0) AS "tripMs", coalesce(sum(payments), 0)::float8 AS payments,
        coalesce(sum(refusals), 0)::float8 AS refusals
      FROM fleet_minutes
      WHERE at >= greatest(starts, ${new Date(from)}) AND at < starts + ${stepMs}::float8 * interval '1 ms') AS sums
    ORDER BY step`;
  return rows.map((row) => ({ ...row, at: row.at.toISOString() }));
}

/** The start of the interval that holds `now`, with intervals that begin at midnight in Brasília. */
function intervalStart(now: number, stepMs: number): number {
  return now - ((now - calendarDay(now).start) % stepMs);
}

/** The sum of the last `ms`, from the start of a minute. */
export async function readTrafficSum(now: number, ms: number): Promise<Traffic> {
  const from = intervalStart(now, WINDOW_MS["60s"]) - ms;
  return (await readIntervals(from, now - from + 1, 1))[0] as Traffic;
}

/** The same traffic as `readTrafficSum`, step by step. */
export function readTrafficSeries(now: number, ms: number, stepMs: number): Promise<Traffic[]> {
  return readIntervals(
    intervalStart(now, stepMs) - ms,
    stepMs,
    ms / stepMs + 1,
    intervalStart(now, WINDOW_MS["60s"]) - ms,
  );
}
