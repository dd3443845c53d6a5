import type pg from "pg";
import { createPool, type Sql, sqlOn } from "./database";
import { processWide } from "./process-wide";

/**
 * The gateway's statements are all index probes. These settings keep them so while a table is new or full of dead rows,
 * and keep a frozen instance from holding its locks.
 */
const SESSION_SETTINGS = `
  SET plan_cache_mode = force_generic_plan; SET jit = off;
  SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;
  SET lock_timeout = '3s'; SET idle_in_transaction_session_timeout = '10s'`;

/** Connections of the gateway's hot paths. They send a transaction's statements without waiting for each answer. */
export const gatewayPool: () => pg.Pool = processWide("gatewayPool", () =>
  createPool({
    max: 8,
    pipeline: true,
    idleTimeoutMillis: 0,
    query_timeout: 10_000,
    onConnect: (client) => client.query(SESSION_SETTINGS),
  }),
);

export const gatewaySql: Sql = (statement, values) => sqlOn(gatewayPool())(statement, values);
