import { createPool } from "@/lib/platform/database";
import { processWide } from "@/lib/platform/process-wide";

const TIMEOUT_MS = 3000;

/** Its own connection, so that an instance that is merely busy is not taken out of service. */
const probePool = processWide("probePool", () =>
  createPool({ max: 1, connectionTimeoutMillis: TIMEOUT_MS, query_timeout: TIMEOUT_MS }),
);

/** Whether the database answers and takes writes. A provider's outage is the same for every instance, so it is left out. */
export function isReady(): Promise<boolean> {
  return probePool()
    .query("SELECT NOT pg_is_in_recovery() AS writable FROM settings")
    .then(({ rows }) => rows[0].writable)
    .catch(() => false);
}
