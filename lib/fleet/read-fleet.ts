import { z } from "zod";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { type Bucket, costOf, INSTITUTION_TARIFF, isOpen } from "@/lib/limits/bucket";
import { WINDOW_MS } from "@/lib/limits/windows";
import { INSTITUTION, readBucket } from "@/lib/meter/buckets";
import { prisma } from "@/lib/platform/database";
import { PAYERS_MISSING_MANY, READ_ATTACK } from "./read-attack";
import { freshnessSchema, readFreshness } from "./read-freshness";
import { readStuck, stuckSchema } from "./read-stuck";
import { answeredTrips, readTrafficSeries, readTrafficSum, type Traffic, trafficSchema } from "./read-traffic";

export const FLEET_WINDOWS = ["1h", "24h", "7d", "30d"] as const;
const STEP_MS = { "1h": WINDOW_MS["60s"], "24h": WINDOW_MS["30m"], "7d": WINDOW_MS["3h"], "30d": WINDOW_MS["24h"] };
const PACE_MS = WINDOW_MS["5m"];
const HEALTH_MS = WINDOW_MS["15m"];

export const fleetQuerySchema = z.object({ window: z.enum(FLEET_WINDOWS).default("24h") });

const sign = z.object({ measured: z.number(), sign: z.number(), raised: z.boolean() });

export const fleetSchema = z.object({
  ...freshnessSchema.shape,
  bucket: z.object({
    tokens: z.int(),
    capacity: z.int(),
    refillPerMinute: z.int(),
    spentPerMinute: z.number().meta({ description: "In the last five minutes, less what payments gave back." }),
    dryInSeconds: z.int().nullable().meta({ description: "At that pace. Null if the refill keeps up." }),
  }),
  readAttack: z
    .object({
      lookupsPerPayment: sign,
      missingRate: sign,
      payersMissingMany: z.int().meta({ description: "Payers with 100 lookups in 24 h, over 20% of them missing." }),
    })
    .meta({ description: "The central bank's signs of a read attack, in the window." }),
  provider: z
    .object({
      health: z.enum(["IDLE", "OK", "DEGRADED", "DOWN"]),
      trips: z.int(),
      failed: z.int(),
      throttled: z.int(),
      meanTripMs: z.number().nullable(),
    })
    .meta({ description: "The last 15 minutes." }),
  counts: z.object({ tenants: z.int(), accounts: z.int(), nearAccounts: z.int(), exceededAccounts: z.int() }),
  ...stuckSchema.shape,
  totals: trafficSchema,
  series: z.array(trafficSchema),
});
export type Fleet = z.infer<typeof fleetSchema>;

function forecast(bucket: Bucket, recent: Traffic, until: number): Fleet["bucket"] {
  const { tokens, capacity, refillPerMinute } = bucket;
  const spent =
    Math.max(0, recent.found - recent.payments) * costOf("FOUND", INSTITUTION_TARIFF) +
    (recent.notFound + recent.rejected) * costOf("NOT_FOUND", INSTITUTION_TARIFF);
  const spentPerMinute = (spent * WINDOW_MS["60s"]) / (until - Date.parse(recent.at));
  const drainPerSecond = (spentPerMinute - refillPerMinute) / 60;
  const dryInSeconds = !isOpen(bucket) ? 0 : drainPerSecond > 0 ? Math.ceil(tokens / drainPerSecond) : null;
  return { tokens, capacity, refillPerMinute, spentPerMinute, dryInSeconds };
}

function providerHealth(recent: Traffic): Fleet["provider"] {
  const { failed, throttled } = recent;
  const answered = answeredTrips(recent);
  const trips = answered + failed + throttled;
  // One or two faults on a quiet night say nothing.
  const faultRate = failed + throttled < 3 && answered > 0 ? 0 : (failed + throttled) / trips;
  const health = trips === 0 ? "IDLE" : faultRate >= 0.5 ? "DOWN" : faultRate >= 0.02 ? "DEGRADED" : "OK";
  return { health, trips, failed, throttled, meanTripMs: answered > 0 ? recent.tripMs / answered : null };
}

function signsOf(totals: Traffic): Omit<Fleet["readAttack"], "payersMissingMany"> {
  const perPayment = answeredTrips(totals) / Math.max(1, totals.payments);
  const missing = totals.notFound / Math.max(1, answeredTrips(totals));
  const { lookupsPerPayment, missingRate } = READ_ATTACK;
  return {
    lookupsPerPayment: { measured: perPayment, sign: lookupsPerPayment, raised: perPayment >= lookupsPerPayment },
    missingRate: { measured: missing, sign: missingRate, raised: missing > missingRate },
  };
}

/** The whole institution at a glance. The bucket, breakers and pending payments are live; the rest is as of `updatedAt`. */
export async function readFleet(actor: Actor, { window }: z.output<typeof fleetQuerySchema>): Promise<Fleet> {
  requireOperator(actor, "viewer");
  const freshness = await readFreshness(actor);
  const until = Date.parse(freshness.updatedAt ?? freshness.at);
  const [bucket, pace, health, totals, series, stuck, [{ payersMissingMany, ...counts }]] = await Promise.all([
    readBucket(INSTITUTION),
    readTrafficSum(until, PACE_MS),
    readTrafficSum(until, HEALTH_MS),
    readTrafficSum(until, WINDOW_MS[window]),
    readTrafficSeries(until, WINDOW_MS[window], STEP_MS[window]),
    readStuck(new Date(freshness.at)),
    prisma().$queryRaw<[Fleet["counts"] & { payersMissingMany: number }]>`
      SELECT (SELECT count(*) FROM tenants)::int AS tenants, (SELECT count(*) FROM accounts)::int AS accounts,
        count(*) FILTER (WHERE state = 'NEAR')::int AS "nearAccounts",
        count(*) FILTER (WHERE state = 'EXCEEDED')::int AS "exceededAccounts",
        (SELECT count(*) FROM (${PAYERS_MISSING_MANY}) AS payers)::int AS "payersMissingMany"
      FROM account_snapshots`,
  ]);
  return {
    ...freshness,
    bucket: forecast(bucket as Bucket, pace, until),
    readAttack: { ...signsOf(totals), payersMissingMany },
    provider: providerHealth(health),
    counts,
    ...stuck,
    totals,
    series,
  };
}
