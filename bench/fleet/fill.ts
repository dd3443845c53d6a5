import { setTimeout as sleep } from "node:timers/promises";
import { updateFleet } from "@/lib/fleet/update-fleet";
import { withClient } from "@/lib/launcher/with-client";
import { sealRecipient } from "@/lib/payments/payment";
import { pool } from "@/lib/platform/database";
import { millisecondsOf } from "../stopwatch";

export type Size = { accounts: number; lookups: number; perTenant?: number };
/** An account that exists. It becomes the busiest, and the first of the others join its tenant. */
export type Busiest = { tenantId: string; accountId: string };

/** Tenants beyond those that the accounts need stay empty, so that their list grows too. */
function drawHistory({ accounts, lookups, perTenant = accounts }: Size, { tenantId, accountId }: Busiest): string {
  const idOf = (prefix: string, number: string): string => `'${prefix}_' || md5('${accountId}' || ${number})`;
  return `
    INSERT INTO tenants (id, name, created_at)
    SELECT ${idOf("ten", "n")}, 'Integração ' || n, now()
    FROM generate_series(1, ${Math.ceil(accounts / Math.min(20, perTenant)) - 1}) n;
    CREATE TEMPORARY TABLE owners ON COMMIT DROP AS
    SELECT n AS account, ${idOf("acc", "n")} AS account_id, ${idOf("payer", "n")} AS payer_id,
      CASE WHEN n < ${perTenant} THEN '${tenantId}' ELSE ${idOf("ten", `n / ${perTenant}`)} END AS tenant_id
    FROM generate_series(1, ${accounts - 1}) n;
    INSERT INTO buckets (id, capacity, refill_per_minute, tokens) SELECT payer_id, 100, 2, 100 FROM owners;
    INSERT INTO accounts (id, tenant_id, name, payer_id, sealed_document, created_at)
    SELECT account_id, tenant_id, 'Conta ' || account, payer_id,
      (SELECT sealed_document FROM accounts WHERE id = '${accountId}'), now()
    FROM owners;
    INSERT INTO balances SELECT account_id, 100000, 0 FROM owners;
    INSERT INTO owners SELECT 0, id, payer_id, tenant_id FROM accounts WHERE id = '${accountId}';
    DELETE FROM meter_totals WHERE account_id = '${accountId}';

    CREATE UNLOGGED TABLE made AS
    SELECT n, '${accountId.slice(-16)}' || lpad(n::text, 16, '0') AS id, owners.*, lpad(n::text, 22, '0') AS key_hash,
      date_trunc('milliseconds', now() - (1 - n::float8 / ${lookups}) * interval '719 hours') AS at,
      luck < CASE account % 100 WHEN 99 THEN 0.4 ELSE 0.03 END AS missing, account % 100 <> 99 AND luck > 0.33 AS paid
    FROM (
      SELECT n, CASE WHEN n % 33 = 0 THEN 0 ELSE 1 + floor(random() ^ 2 * ${accounts - 1})::int END AS account,
        random() AS luck
      FROM generate_series(1, ${lookups}) n) AS drawn
    JOIN owners USING (account) ORDER BY n`;
}

/** They run side by side. Each missing key is followed by a refusal. */
function recordHistory(): string[] {
  const sealedRequest = sealRecipient({ key: { type: "CPF", key: "52998224725" } });
  return [
    `INSERT INTO lookups (id, tenant_id, account_id, at, origin, outcome, counted, key_type, masked_key, key_hash,
      range_hash, trip_ms)
    SELECT 'lk_' || id, tenant_id, account_id, at, 'EXPLICIT',
      CASE WHEN missing THEN 'NOT_FOUND' ELSE 'FOUND' END::lookup_outcome, true, 'CPF', '***.000.000-**', key_hash,
      right(key_hash, 6), 80
    FROM made`,
    `INSERT INTO payments (id, tenant_id, account_id, payer_id, external_id, request_hash, kind, status, stage,
      amount_cents, completed_cents, sealed_request, key_type, masked_key, key_hash, tokens_spent, progress, timeline,
      created_at, ended_at)
    SELECT 'pay_' || id, tenant_id, account_id, payer_id, key_hash, '', 'SYNC', 'COMPLETED', 'ENDED', 5000, 5000,
      '${sealedRequest}', 'CPF', '***.000.000-**', key_hash, -1, '{}', '[]', at, at
    FROM made WHERE paid`,
    `SET LOCAL work_mem = '256MB';
    INSERT INTO meter_totals (account_id, at, lookups, unresolved, not_found, transfers, refused, uncounted)
    SELECT account_id, at, count(*) OVER so_far, sum(missing::int) OVER so_far, sum(missing::int) OVER so_far,
      sum(paid::int) OVER so_far, sum(missing::int) OVER so_far, 0
    FROM made WINDOW so_far AS (PARTITION BY account_id ORDER BY at) ON CONFLICT DO NOTHING`,
    `INSERT INTO refusals (id, tenant_id, account_id, at, origin, cause, error_code, message, rule, window_name, measured,
      limit_value, retry_after_seconds, masked_key, key_hash)
    SELECT 'ref_' || id, tenant_id, account_id, at, 'EXPLICIT', 'POLICY', 'dict_lookup_limit_exceeded', '',
      'maxLookupsPerMinute', '60s', 60, 60, 30, '***.000.000-**', key_hash
    FROM made WHERE missing`,
  ];
}

/**
 * Adds a fleet with 30 days of history, and has the product read it. Returns the seconds that this first reading took.
 *
 * Lookups go in in order of time, as they would have, so one account's rows lie all over the table. The busiest account
 * has 3% of them. One account in a hundred scans; the others miss 3% of their keys and pay two in three. `addRecords`
 * may read the table `made`, which has a row for each lookup.
 */
export async function fillFleet(size: Size, busiest: Busiest, addRecords?: () => Promise<void>): Promise<number> {
  await withClient(process.env.DATABASE_URL as string, async (client) => {
    // Keeps the instance from reading a history that is half written.
    await client.query("SELECT pg_advisory_lock(hashtext('balde:fleet'))");
    await client.query(drawHistory(size, busiest));
    await Promise.all(recordHistory().map((statement) => pool().query(statement)));
    await addRecords?.();
    await client.query("DROP TABLE made; DELETE FROM fleet_progress");
    await client.query("VACUUM ANALYZE");
    await client.query("CHECKPOINT");
  });
  const ms = await millisecondsOf(async () => {
    while (!(await updateFleet())) await sleep(100);
  });
  return ms / 1000;
}
