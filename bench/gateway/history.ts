import { pool } from "@/lib/platform/database";
import { createTenant, OPEN_POLICY, type Tenant } from "./stage";

/** An account whose found lookups are spread evenly between two days ago, one row of totals each. */
async function createWithHistory(policy: object, lookups: number, fromDays: number, toDays: number): Promise<Tenant> {
  const tenant = await createTenant(1, policy);
  const series = `(
    SELECT n, date_trunc('second', now()) - ($3::float8 - ($3 - $4::float8) * n / $2) * interval '1 day' AS at
    FROM generate_series(1, $2::int) n) series`;
  const values = [tenant.accountIds[0], lookups, fromDays, toDays];
  await Promise.all([
    pool().query(`INSERT INTO meter_totals SELECT $1, at, n, 0, 0, 0, 0, 0 FROM ${series}`, values),
    pool().query(
      `INSERT INTO lookups (id, tenant_id, account_id, at, origin, outcome, counted, key_type, masked_key, key_hash)
      SELECT 'lk_' || lpad(n::text, 32, '0'), $5, $1, at, 'EXPLICIT', 'FOUND', true, 'EMAIL', 'c***@example.com',
        lpad(n::text, 22, '0')
      FROM ${series}`,
      [...values, tenant.tenantId],
    ),
  ]);
  return tenant;
}

/** Under the baseline, only its 30-day usage ratio is closed. */
export const createPatientScanner = (): Promise<Tenant> => createWithHistory({}, 2000, 29, 15);

export async function createOldAccount(lookups: number): Promise<Tenant> {
  const tenant = await createWithHistory(OPEN_POLICY, lookups, 30, 0.001);
  await pool().query("VACUUM ANALYZE meter_totals, lookups");
  await pool().query("CHECKPOINT");
  return tenant;
}
