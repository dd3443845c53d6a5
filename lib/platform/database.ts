import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { type Prisma, PrismaClient } from "@/prisma/generated/client";
import { config } from "./config";
import { log } from "./log";
import { processWide } from "./process-wide";

/** The Prisma client, or one of its transactions. */
export type Database = Prisma.TransactionClient;

/** A statement of a hot path. Its name lets each connection plan it once. */
export type Statement = { name: string; text: string };

/** Runs a statement, in whichever transaction the caller holds. */
export type Sql = <Row>(statement: Statement, values?: unknown[]) => Promise<Row[]>;

const CONNECT_TIMEOUT_MS = 5000;

const openPools = processWide("pools", () => new Set<pg.Pool>());

export function createPool(options: pg.PoolConfig): pg.Pool {
  const created = new pg.Pool({
    connectionString: config().DATABASE_URL,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    ...options,
  });
  // A lost connection fails its own queries; without listeners it would also end the process.
  created.on("error", (error) => log.warn({ reason: error.message }, "database connection lost"));
  created.on("connect", (client) => client.on("error", () => {}));
  openPools().add(created);
  return created;
}

/** For everything but the gateway's own statements, which have a pool that no report can exhaust. */
export const pool: () => pg.Pool = processWide("pool", () =>
  // Prisma's adapter writes and reads times as if the session were in UTC.
  createPool({ max: 10, onConnect: (client) => client.query("SET TIME ZONE 'UTC'") }),
);

export const prisma: () => PrismaClient = processWide(
  "prisma",
  () =>
    new PrismaClient({
      adapter: new PrismaPg(pool()),
      transactionOptions: { maxWait: CONNECT_TIMEOUT_MS, timeout: 15_000 },
    }),
);

export function sqlOn(client: pg.Pool | pg.ClientBase): Sql {
  return async ({ name, text }, values = []) => (await client.query({ name, text, values })).rows;
}

export function sqlIn(database: Database): Sql {
  return ({ text }, values = []) => database.$queryRawUnsafe(text, ...values);
}

export async function closeDatabase(): Promise<void> {
  await Promise.all([...openPools()].map((open) => open.end()));
  openPools().clear();
}

// Connection faults, lack of resources, shutdowns, and the socket's and Prisma's words for the same.
const OUTAGE_CODE = /^(08|53|57P0|25P03|E[A-Z_]{3,}$|P10(01|02|08|17)|P20(24|28|37))/;
const OUTAGE_MESSAGE =
  /connection (terminated|error)|timeout exceeded when trying to connect|query read timeout|reach database|DatabaseNotReachable|ConnectionClosed|database system is|terminating connection|connect ENOENT/i;

/** Tells "the database is away" from a fault of ours. */
export function isDatabaseOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const code = "code" in error ? String(error.code) : "";
  return (
    (OUTAGE_CODE.test(code) && !code.startsWith("ERR_")) ||
    OUTAGE_MESSAGE.test(error.message) ||
    isDatabaseOutage(error.cause)
  );
}
