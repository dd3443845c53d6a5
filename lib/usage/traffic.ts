import { z } from "zod";
import { NO_TOTALS, subtractTotals } from "@/lib/limits/totals";
import { calendarDay, spanEdge, type WindowName } from "@/lib/limits/windows";
import { totalsAt } from "@/lib/meter/history";
import type { Reading } from "@/lib/meter/reading";
import { pool, prisma, sqlOn } from "@/lib/platform/database";

const STEP_SECONDS: Record<WindowName, number> = {
  "5m": 10,
  "15m": 30,
  "30m": 60,
  "1h": 120,
  "3h": 300,
  "6h": 600,
  "12h": 900,
  "24h": 1800,
  "3d": 7200,
  "7d": 14_400,
  "14d": 43_200,
  "30d": 86_400,
};

export const trafficSchema = z.object({
  stepSeconds: z.int(),
  points: z
    .array(
      z.object({
        at: z.iso.datetime().meta({ description: "The start of the step." }),
        found: z.int(),
        notFound: z.int(),
        invalid: z.int().meta({ description: "Rejected or malformed." }),
        errors: z.int(),
        uncountedLookups: z.int(),
        transfers: z.int(),
        refused: z.int(),
      }),
    )
    .meta({
      description: "Oldest first. The first step is cut at the window's edge, so the points add up to the window.",
    }),
});

export type Traffic = z.infer<typeof trafficSchema>;

export async function trafficOf({ account, now }: Reading, window: WindowName): Promise<Traffic> {
  const stepMs = STEP_SECONDS[window] * 1000;
  const edge = spanEdge(window, now);
  // Steps are fixed to Brasília's midnight, so that a bar keeps its place from one refresh to the next.
  const midnight = calendarDay(now).start;
  const first = midnight + Math.floor((edge + 1 - midnight) / stepMs) * stepMs;
  const starts = Array.from({ length: Math.floor((now - first) / stepMs) + 1 }, (_, step) => first + step * stepMs);
  const [before, errors] = await Promise.all([
    totalsAt(
      sqlOn(pool()),
      account.id,
      starts.map((start) => Math.max(edge, start - 1)),
    ),
    prisma().$queryRaw<{ step: number; count: number }[]>`
      SELECT floor((epoch_ms(at) - ${first}::float8) / ${stepMs}::float8)::int AS step, count(*)::int FROM lookups
      WHERE account_id = ${account.id} AND outcome = 'ERROR' AND at > from_epoch_ms(${edge}) GROUP BY 1`,
  ]);
  const points = starts.map((start, step) => {
    const totals = subtractTotals(before[step + 1] ?? account.latest, before[step] ?? NO_TOTALS);
    return {
      at: new Date(start).toISOString(),
      found: totals.lookups - totals.unresolved,
      notFound: totals.notFound,
      invalid: totals.unresolved - totals.notFound,
      errors: errors.find((row) => row.step === step)?.count ?? 0,
      uncountedLookups: totals.uncounted,
      transfers: totals.transfers,
      refused: totals.refused,
    };
  });
  return { stepSeconds: STEP_SECONDS[window], points };
}
