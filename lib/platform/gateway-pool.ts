import type pg from "pg";
import { createPool, type Sql } from "./database";
import { processWide } from "./process-wide";
import { gatheringSqlOn } from "./round-trip";

/**
 * The gateway's statements are all index probes. These settings keep them so while a table is new or full of dead rows,
 * and keep a frozen instance from holding its locks.
 */
const SESSION_SETTINGS = `
  SET plan_cache_mode = force_generic_plan; SET jit = off;
  SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;
  SET lock_timeout = '3s'; SET idle_in_transaction_session_timeout = '10s'`;

/** Connections of the gateway's hot paths. */
export const gatewayPool: () => pg.Pool = processWide("gatewayPool", () =>
  createPool({
    max: 8,
    idleTimeoutMillis: 0,
    query_timeout: 10_000,
    onConnect: (client) => client.query(SESSION_SETTINGS),
  }),
);

/** Statements that `work` sends together make one round trip. */
export async function withGatewayConnection<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
  const client = await gatewayPool().connect();
  try {
    const result = await work(gatheringSqlOn(client));
    client.release();
    return result;
  } catch (error) {
    // Closing the connection rolls back, and drops whatever statements are still on their way.
    client.release(true);
    throw error;
  }
}

export const gatewaySql: Sql = (statement, values) => withGatewayConnection((sql) => sql(statement, values));
