import { LRUCache } from "lru-cache";
import { type Bucket, refilled } from "@/lib/limits/bucket";
import { type Policy, recordOf, resolvePolicy } from "@/lib/limits/policy";
import { type SpanTotals, subtractTotals, type Totals } from "@/lib/limits/totals";
import { SPANS, spanEdge, WINDOW_MS } from "@/lib/limits/windows";
import { readClock } from "@/lib/platform/clock";
import { pool, type Sql, sqlOn } from "@/lib/platform/database";
import { processWide } from "@/lib/platform/process-wide";
import type { AccountStatus, TenantStatus } from "@/prisma/generated/enums";
import { PACKED_TOTALS, type PackedTotals, probeTotals, unpackTotals } from "./history";

/** What the provider has lately said of an account, and which near-limit notices it has had. Epoch milliseconds. */
export type Guard = {
  blockedAt: number | null;
  nextProbeAt: number | null;
  pausedUntil: number | null;
  nearNoticed: Record<string, number>;
};

/** Everything that decides an account's next lookup, at one moment. */
export type MeasuredAccount = {
  id: string;
  tenantId: string;
  payerId: string;
  status: AccountStatus;
  tenantStatus: TenantStatus;
  sealedDocument: string;
  policy: Policy;
  /** Totals since the account was created, and when they last changed. */
  latest: Totals;
  latestAt: number | null;
  spans: SpanTotals;
  bucket: Bucket;
  guard: Guard;
};

type Row = Omit<MeasuredAccount, "policy" | "latest" | "spans" | "guard"> & {
  now: number;
  layers: string;
  latest: PackedTotals | null;
  edges: (PackedTotals | null)[];
  guard: Guard | null;
};

/** Reads the fleet's clock, and keeps it for the transaction's measures. */
export const KEEP_CLOCK = "set_config('balde.now', epoch_ms(balde_now())::text, true)::float8";

const EDGES = SPANS.map((span) => `from_epoch_ms(${span === "day" ? "$3" : `now - ${WINDOW_MS[span]}`})`);

// Each subquery is LATERAL or scalar so that the plan is one probe per row, whatever the statistics say.
const MEASURE = {
  name: "measure-accounts",
  text: `
    SELECT clock.now, a.id, a.tenant_id AS "tenantId", a.payer_id AS "payerId", a.status::text, t.status::text AS "tenantStatus",
      a.sealed_document AS "sealedDocument",
      concat_ws(',', (SELECT fleet_policy::text FROM settings WHERE id = 1), t.policy, a.policy, t.tightening,
        a.tightening) AS layers,
      to_json(head.totals) AS latest, epoch_ms(head.at) AS "latestAt",
      (SELECT json_agg(CASE WHEN edge >= head.at THEN head.totals ELSE ${probeTotals("a.id", "edge")} END)
        FROM unnest(clock.edges) AS edge) AS edges,
      (SELECT json_build_object('capacity', capacity, 'refillPerMinute', refill_per_minute, 'tokens', tokens,
          'refillFrom', epoch_ms(refill_from))
        FROM buckets WHERE id = a.payer_id) AS bucket,
      (SELECT json_build_object('blockedAt', epoch_ms(blocked_at), 'nextProbeAt', epoch_ms(next_probe_at),
          'pausedUntil', epoch_ms(paused_until), 'nearNoticed', near_noticed)
        FROM account_guards WHERE account_id = a.id) AS guard
    FROM (
      SELECT now, ARRAY[${EDGES}] AS edges
      FROM coalesce($2::float8, current_setting('balde.now', true)::float8) AS now OFFSET 0) clock
    CROSS JOIN unnest($1::text[]) AS asked (id)
    CROSS JOIN LATERAL (SELECT * FROM accounts WHERE id = asked.id LIMIT 1) a
    CROSS JOIN LATERAL (SELECT * FROM tenants WHERE id = a.tenant_id LIMIT 1) t
    LEFT JOIN LATERAL (
      SELECT at, ${PACKED_TOTALS} AS totals FROM meter_totals WHERE account_id = a.id ORDER BY at DESC LIMIT 1
    ) head ON true`,
};

// Keyed by the layers' own text, so it can never be stale.
const policies = processWide(
  "policies",
  () =>
    new LRUCache<string, Policy>({
      max: 5000,
      memoMethod(layers) {
        const [fleet, tenant, account, tenantTightening, accountTightening] = JSON.parse(`[${layers}]`);
        return resolvePolicy({ fleet, tenant, account, tenantTightening, accountTightening });
      },
    }),
);

function measurementOf(row: Row): MeasuredAccount {
  const latest = unpackTotals(row.latest);
  return {
    id: row.id,
    tenantId: row.tenantId,
    payerId: row.payerId,
    status: row.status,
    tenantStatus: row.tenantStatus,
    sealedDocument: row.sealedDocument,
    policy: policies().memo(row.layers),
    latest,
    latestAt: row.latestAt,
    spans: recordOf(SPANS, (_, index) => subtractTotals(latest, unpackTotals(row.edges[index] ?? null))),
    bucket: refilled(row.bucket, row.now),
    guard: row.guard ?? { blockedAt: null, nextProbeAt: null, pausedUntil: null, nearNoticed: {} },
  };
}

/** The one reading of the meter: the gateway, the usage API and the screens all decide from it. */
export async function measureAt(sql: Sql, accountIds: string[], now: number): Promise<MeasuredAccount[]> {
  return (await sql<Row>(MEASURE, [accountIds, now, spanEdge("day", now)])).map(measurementOf);
}

let lastDayEdge = 0;

/** Can be sent before `KEEP_CLOCK` is answered. It assumes that the day has not changed, and asks again if it has. */
export async function measureAtKeptClock(sql: Sql, accountIds: string[]): Promise<MeasuredAccount[]> {
  const assumedEdge = lastDayEdge;
  const rows = await sql<Row>(MEASURE, [accountIds, null, assumedEdge]);
  if (!rows[0]) return [];
  lastDayEdge = spanEdge("day", rows[0].now);
  return lastDayEdge === assumedEdge ? rows.map(measurementOf) : measureAt(sql, accountIds, rows[0].now);
}

/** Checks no access: callers pass only accounts that their actor reaches. */
export async function measureAccounts(accountIds: string[]): Promise<{ now: number; accounts: MeasuredAccount[] }> {
  const now = (await readClock()).getTime();
  return { now, accounts: await measureAt(sqlOn(pool()), accountIds, now) };
}
