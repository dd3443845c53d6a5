import { decide } from "@/lib/meter/scheduler";
import { pool } from "@/lib/platform/database";
import { DENIAL_MEMORY_MS } from "./key-memory";
import { TurnTrips } from "./turn-trips";

const SWEEP_ROWS = 5000;

/** Turns the trips that a crash left without an outcome into ERROR. */
export async function endOrphanedTrips(): Promise<void> {
  const { rows } = await pool().query<{ payerId: string }>(
    `SELECT DISTINCT payer_id AS "payerId" FROM pending_trips WHERE orphan_at <= now()`,
  );
  await Promise.all(
    rows.map(({ payerId }) => decide({ payerId, prepare: (turn) => turn.use(TurnTrips), run: () => {} })),
  );
}

async function deleteInBatches(table: string, timeColumn: string, keptForMs: number): Promise<void> {
  for (let deleted = SWEEP_ROWS; deleted === SWEEP_ROWS; ) {
    const result = await pool().query(
      `DELETE FROM ${table} WHERE ctid = ANY (ARRAY(
        SELECT ctid FROM ${table} WHERE ${timeColumn} <= (SELECT balde_now() - $1 * interval '1 millisecond')
        ORDER BY ${timeColumn} LIMIT ${SWEEP_ROWS} FOR UPDATE SKIP LOCKED))`,
      [keptForMs],
    );
    deleted = result.rowCount ?? 0;
  }
}

/** Deletes cache entries that serve nothing any more, and denials too old to make the next one a repeat. */
export async function forgetExpiredKeys(): Promise<void> {
  await deleteInBatches("cache_entries", "delete_at", 0);
  await deleteInBatches("denials", "denied_at", DENIAL_MEMORY_MS + 1);
}
