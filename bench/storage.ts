import { GET as lookUp } from "@/app/v1/accounts/[accountId]/pix/key/[...pixKey]/route";
import { closeDatabase, pool } from "@/lib/platform/database";
import { log } from "@/lib/platform/log";
import { call, setBucket } from "@/test/support/admin";
import { startTestCluster } from "@/test/support/cluster";
import { replaceSettings } from "@/test/support/settings";
import { createTenant, freshKey, OPEN_POLICY, type Tenant } from "./gateway/stage";

// What one lookup and one refusal add to each table, indexes included: npm run bench:storage -- [requests per account]
const REQUESTS_PER_ACCOUNT = Number(process.argv[2] ?? 100);
const ACCOUNTS = 100;

async function tableSizes(): Promise<Map<string, number>> {
  const { rows } = await pool().query(
    `SELECT name, pg_total_relation_size(name::regclass)::float8 AS bytes
     FROM unnest(ARRAY['lookups', 'meter_totals', 'cache_entries', 'refusals']) AS name`,
  );
  return new Map(rows.map(({ name, bytes }) => [name, bytes]));
}

/** One at a time for each account: the worst case, since events of one millisecond share a row of totals. */
async function lookUpInTurn({ key, accountIds }: Tenant, rounds: number, expected: number): Promise<void> {
  for (let round = 0; round < rounds; round += 1) {
    const answers = await Promise.all(
      accountIds.map((accountId) => call(lookUp, { token: key, params: { accountId, pixKey: [freshKey()] } })),
    );
    const unexpected = answers.find(({ status }) => status !== expected);
    if (unexpected) throw new Error(`Expected ${expected}, got ${JSON.stringify(unexpected.body)}`);
  }
}

async function report(what: string, tenant: Tenant, status: number): Promise<void> {
  const requests = REQUESTS_PER_ACCOUNT * ACCOUNTS;
  const before = await tableSizes();
  await lookUpInTurn(tenant, REQUESTS_PER_ACCOUNT, status);
  console.log(`Bytes per ${what}, over ${requests}`);
  for (const [table, bytes] of await tableSizes()) {
    console.log(`  ${table.padEnd(14)} ${Math.round((bytes - (before.get(table) ?? 0)) / requests)}`);
  }
}

const cluster = await startTestCluster();
try {
  replaceSettings({ DATABASE_URL: await cluster.createDatabase(), BALDE_REQUESTS_PER_SECOND: "1000000" });
  log.level = "warn";
  await setBucket("institution", 1e9, 1e9);
  await report("lookup", await createTenant(ACCOUNTS), 200);
  const limited = await createTenant(ACCOUNTS, { ...OPEN_POLICY, maxLookupsPerDay: 1 });
  await lookUpInTurn(limited, 1, 200);
  await report("refusal", limited, 429);
} finally {
  await closeDatabase();
  await cluster.remove();
}
