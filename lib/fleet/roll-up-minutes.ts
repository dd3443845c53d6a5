import type { Database } from "@/lib/platform/database";

/**
 * Counts the fleet's traffic again from the first minute that could have changed.
 *
 * A row is stamped after its transaction begins, and seen only when that commits. So everything stamped before the
 * oldest transaction now running is final, and the next update starts from there.
 */
export async function rollUpMinutes(database: Database, now: Date): Promise<Date> {
  const [{ from, settledUntil }] = await database.$queryRaw<[{ from: Date; settledUntil: Date }]>`
    SELECT
      date_trunc('minute', greatest((SELECT settled_until FROM fleet_progress), ${now}::timestamptz - interval '31 days'))
        AS "from",
      ${now}::timestamptz - interval '1 second' - (clock_timestamp() - min(xact_start)) AS "settledUntil"
    FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend'`;
  // Tenant by tenant, because that is how the lookups and the refusals are indexed by time.
  await database.$executeRaw`
    WITH expired AS (DELETE FROM fleet_minutes WHERE at < ${now}::timestamptz - interval '32 days'),
    trips AS (
      SELECT date_trunc('minute', l.at) AS at,
        count(*) FILTER (WHERE outcome = 'FOUND') AS found,
        count(*) FILTER (WHERE outcome = 'NOT_FOUND') AS not_found,
        count(*) FILTER (WHERE outcome = 'REJECTED') AS rejected,
        count(*) FILTER (WHERE outcome = 'MALFORMED') AS malformed,
        count(*) FILTER (WHERE failure IN ('TECHNICAL', 'ORPHANED')) AS failed,
        count(*) FILTER (WHERE failure IN ('BLOCKED', 'RATE_LIMITED')) AS throttled,
        sum(trip_ms) FILTER (WHERE outcome <> 'ERROR') AS trip_ms
      FROM tenants t, LATERAL (
        SELECT at, outcome, failure, trip_ms FROM lookups WHERE tenant_id = t.id AND at >= ${from} OFFSET 0) AS l
      GROUP BY 1),
    refused AS (
      SELECT date_trunc('minute', r.at) AS at, count(*) AS refusals
      FROM tenants t, LATERAL (SELECT at FROM refusals WHERE tenant_id = t.id AND at >= ${from} OFFSET 0) AS r
      GROUP BY 1),
    paid AS (
      SELECT date_trunc('minute', ended_at) AS at, count(*) AS payments
      FROM payments WHERE completed_cents > 0 AND ended_at >= ${from} GROUP BY 1)
    INSERT INTO fleet_minutes
    SELECT at, coalesce(found, 0), coalesce(not_found, 0), coalesce(rejected, 0), coalesce(malformed, 0),
      coalesce(failed, 0), coalesce(throttled, 0), coalesce(trip_ms, 0), coalesce(payments, 0), coalesce(refusals, 0)
    FROM trips FULL JOIN refused USING (at) FULL JOIN paid USING (at)
    ON CONFLICT (at) DO UPDATE SET
      (found, not_found, rejected, malformed, failed, throttled, trip_ms, payments, refusals) =
      (excluded.found, excluded.not_found, excluded.rejected, excluded.malformed, excluded.failed, excluded.throttled,
        excluded.trip_ms, excluded.payments, excluded.refusals)`;
  return settledUntil;
}
