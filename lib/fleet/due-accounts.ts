import { PACKED_TOTALS } from "@/lib/meter/history";
import type { Sql } from "@/lib/platform/database";

/** `keys` is how many it had at its last reading, which tells what the next will cost. */
export type DueAccount = { id: string; tenantId: string; fingerprint: string; keys: number };

// Comparing totals, not times, is what catches a transaction that commits late.
const READ_DUE = {
  name: "read-due-accounts",
  text: `
    SELECT a.id, a.tenant_id AS "tenantId", current.fingerprint, coalesce(s.keys, 0) AS keys
    FROM accounts a
    JOIN tenants t ON t.id = a.tenant_id
    JOIN buckets b ON b.id = a.payer_id
    LEFT JOIN account_snapshots s ON s.account_id = a.id,
    LATERAL (
      SELECT concat_ws(' ', (SELECT policy_version FROM settings), t.policy_version, a.policy_version, b.capacity,
        b.tokens < 1, (SELECT ${PACKED_TOTALS} FROM meter_totals WHERE account_id = a.id ORDER BY at DESC LIMIT 1)
      ) AS fingerprint OFFSET 0) AS current
    WHERE s.account_id IS NULL OR s.stale_at <= (SELECT balde_now())
      OR (s.fingerprint <> current.fingerprint AND s.rest_until <= now())
    ORDER BY s.fingerprint IS NOT DISTINCT FROM current.fingerprint AND s.read_at > (SELECT balde_now()) - interval '1 hour',
      s.read_at NULLS FIRST`,
};

/** Accounts whose snapshot is missing, outdated or old. Those with new traffic come first. */
export function readDueAccounts(sql: Sql): Promise<DueAccount[]> {
  return sql<DueAccount>(READ_DUE);
}
