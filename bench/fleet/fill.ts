import { setTimeout as sleep } from "node:timers/promises";
import { updateFleet } from "@/lib/fleet/update-fleet";
import { sealDocument } from "@/lib/meter/payer-document";
import { pool } from "@/lib/platform/database";
import { freshCnpj } from "@/test/support/admin";

export type Size = { accounts: number; lookups: number; accountsPerTenant?: number };

/**
 * Lookups go in in order of time, as they would have, so one account's rows lie all over the table. The busiest account
 * has about 1% of them. One account in a hundred scans; the others miss 3% of their keys and pay two in three.
 */
function statements({ accounts, lookups, accountsPerTenant = 20 }: Size): string {
  return `
    SELECT pg_advisory_xact_lock(hashtext('balde:fleet'));
    SET LOCAL work_mem = '256MB';
    INSERT INTO tenants (id, name, created_at)
    SELECT 'ten_' || n, 'Integração ' || n, now() FROM generate_series(0, ${Math.ceil(accounts / accountsPerTenant) - 1}) n;
    INSERT INTO buckets (id, capacity, refill_per_minute, tokens)
    SELECT 'payer_' || n, 100, 2, 100 FROM generate_series(0, ${accounts - 1}) n;
    INSERT INTO accounts (id, tenant_id, name, payer_id, sealed_document, created_at)
    SELECT 'acc_' || n, 'ten_' || n / ${accountsPerTenant}, 'Conta ' || n, 'payer_' || n, '${sealDocument(freshCnpj())}', now()
    FROM generate_series(0, ${accounts - 1}) n;

    CREATE TEMPORARY TABLE made ON COMMIT DROP AS
    SELECT lpad(n::text, 32, '0') AS id, 'acc_' || account AS account_id, 'ten_' || account / ${accountsPerTenant} AS tenant_id,
      'payer_' || account AS payer_id, lpad(n::text, 22, '0') AS key_hash,
      date_trunc('milliseconds', now() - (1 - n::float8 / ${lookups}) * interval '719 hours') AS at,
      luck < CASE account % 100 WHEN 99 THEN 0.4 ELSE 0.03 END AS missing, account % 100 <> 99 AND luck > 0.33 AS paid
    FROM (
      SELECT n, floor(random() ^ 2 * ${accounts})::int AS account, random() AS luck
      FROM generate_series(1, ${lookups}) n) AS drawn;

    INSERT INTO lookups (id, tenant_id, account_id, at, origin, outcome, counted, key_type, masked_key, key_hash,
      range_hash, trip_ms)
    SELECT 'lk_' || id, tenant_id, account_id, at, 'EXPLICIT',
      CASE WHEN missing THEN 'NOT_FOUND' ELSE 'FOUND' END::lookup_outcome, true, 'CPF', '***.000.000-**', key_hash,
      right(key_hash, 6), 80
    FROM made;
    INSERT INTO payments (id, tenant_id, account_id, payer_id, external_id, request_hash, kind, status, stage,
      amount_cents, completed_cents, sealed_request, key_type, masked_key, key_hash, tokens_spent, progress, timeline,
      created_at, ended_at)
    SELECT 'pay_' || id, tenant_id, account_id, payer_id, key_hash, '', 'SYNC', 'COMPLETED', 'ENDED', 5000, 5000, '',
      'CPF', '***.000.000-**', key_hash, -1, '{}', '[]', at, at
    FROM made WHERE paid;
    INSERT INTO meter_totals (account_id, at, lookups, unresolved, not_found, transfers, refused, uncounted)
    SELECT account_id, at, count(*) OVER so_far, sum(missing::int) OVER so_far, sum(missing::int) OVER so_far,
      sum(paid::int) OVER so_far, 0, 0
    FROM made WINDOW so_far AS (PARTITION BY account_id ORDER BY at) ON CONFLICT DO NOTHING;
    DELETE FROM fleet_progress`;
}

/** Adds a fleet with 30 days of history, and has the product read it. Returns the seconds that this first reading took. */
export async function fillFleet(size: Size): Promise<number> {
  await pool().query(statements(size));
  await pool().query("VACUUM ANALYZE");
  await pool().query("CHECKPOINT");
  const startedAt = performance.now();
  while (!(await updateFleet())) await sleep(100);
  return (performance.now() - startedAt) / 1000;
}
