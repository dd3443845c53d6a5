import { Pool } from "undici";
import { pool } from "@/lib/platform/database";
import { send, type Traffic } from "./gateway/load";
import { createTenant, OPEN_POLICY, startStage, uncachedLookups } from "./gateway/stage";

// What one lookup and one refusal add to each table, indexes included: npm run bench:storage -- [requests]
const REQUESTS = Number(process.argv[2] ?? 20_000);
const CONNECTIONS = 32;
// Enough that an account rarely has two events in one millisecond, which would share a row of totals.
const ACCOUNTS = 100;

async function tableSizes(): Promise<Map<string, number>> {
  const { rows } = await pool().query(
    `SELECT name, pg_total_relation_size(name::regclass)::float8 AS bytes
     FROM unnest(ARRAY['lookups', 'meter_totals', 'cache_entries', 'refusals']) AS name`,
  );
  return new Map(rows.map(({ name, bytes }) => [name, bytes]));
}

async function sendMany(traffic: Traffic, count: number): Promise<void> {
  const connections = new Pool(traffic.url, { connections: CONNECTIONS });
  const statuses = await Promise.all(Array.from({ length: count }, () => send(connections, traffic.next())));
  await connections.close();
  if (statuses.some((status) => status !== traffic.status)) throw new Error(`Not every answer was ${traffic.status}`);
}

async function report(what: string, traffic: Traffic): Promise<void> {
  const before = await tableSizes();
  await sendMany(traffic, REQUESTS);
  console.log(`Bytes per ${what}, over ${REQUESTS}`);
  for (const [table, bytes] of await tableSizes()) {
    console.log(`  ${table.padEnd(14)} ${Math.round((bytes - (before.get(table) ?? 0)) / REQUESTS)}`);
  }
}

const stage = await startStage();
try {
  await report("lookup", uncachedLookups(stage.url, await createTenant(ACCOUNTS)));
  const limited = await createTenant(ACCOUNTS, { ...OPEN_POLICY, maxLookupsPerDay: 1 });
  await sendMany(uncachedLookups(stage.url, limited), ACCOUNTS);
  await report("refusal", uncachedLookups(stage.url, limited, 429));
} finally {
  await stage.stop();
}
