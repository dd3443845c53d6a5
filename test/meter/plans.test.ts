import pg from "pg";
import { expect, test, vi } from "vitest";
import { lookUpKey } from "@/lib/lookups/look-up-key";
import { pay } from "@/lib/payments/pay";
import { pool } from "@/lib/platform/database";
import { gatewayPool } from "@/lib/platform/gateway-pool";
import { missingKey, SANDBOX_KEYS } from "@/lib/providers/sandbox/catalogue";
import { actorOf, newAccount } from "../support/admin";

/** The named statements that lookups and payments of every outcome send. */
async function collectStatements() {
  const query = vi.spyOn(pg.Client.prototype, "query");
  const { accountId, key } = await newAccount({ balance: 100, bucket: 1000, policy: { maxLookupsPerMinute: 3 } });
  const actor = await actorOf(key);
  const keys = ["a@example.com", "a@example.com", missingKey("EMAIL", 1), SANDBOX_KEYS.rejected, "b@example.com"];
  for (const pixKey of keys) await lookUpKey(actor, accountId, { key: pixKey });
  for (const pixKey of ["a@example.com", "c@example.com"]) {
    await pay(actor, accountId, { channel: "SYNC", externalId: pixKey, key: pixKey, amountCents: 100 });
  }
  const named = query.mock.calls
    .flatMap(([sent]) => sent.calls?.map(({ statement, values }) => ({ ...statement, values })) ?? sent)
    .filter((statement) => statement.values?.length && statement.name);
  query.mockRestore();
  return new Map(named.map(({ name, text, values }) => [name, { text, values }]));
}

function scansOf(node) {
  const isScan = node["Relation Name"] && /Scan$/.test(node["Node Type"]);
  return [...(isScan ? [node] : []), ...(node.Plans ?? []).flatMap(scansOf)];
}

/** Scans that do not start from the first column of an index, and so grow with their table. */
async function wideScans(statements) {
  const { rows: indexes } = await pool().query(
    "SELECT indexrelid::regclass::text AS name, pg_get_indexdef(indexrelid, 1, true) AS first FROM pg_index",
  );
  const firstColumn = new Map(indexes.map(({ name, first }) => [name, first]));
  const client = await gatewayPool().connect();
  const wide = [];
  for (const [name, { text, values }] of statements) {
    await client.query(`PREPARE inspected AS ${text}`);
    const { rows } = await client.query(`EXPLAIN (FORMAT JSON) EXECUTE inspected(${values.map(() => "NULL")})`);
    await client.query("DEALLOCATE inspected");
    for (const scan of scansOf(rows[0]["QUERY PLAN"][0].Plan)) {
      const starts = new RegExp(`\\(${firstColumn.get(scan["Index Name"])}( =|,)`).test(scan["Index Cond"] ?? "");
      const readsAWholeAccount = /account_id_created_at/.test(scan["Index Name"]);
      if (!starts || readsAWholeAccount)
        wide.push(`${name}: ${scan["Index Name"] ?? scan["Relation Name"]} ${scan["Index Cond"]}`);
    }
  }
  client.release();
  return wide;
}

test("the gateway's statements are index probes, even when planned while their tables are nearly empty", async () => {
  const statements = await collectStatements();
  expect([...statements.keys()]).toEqual(expect.arrayContaining(["measure-accounts", "totals-at", "write-payments"]));
  const fresh = await wideScans(statements);
  await pool().query("VACUUM ANALYZE");
  // Keys and endpoints are added by hand, slowly enough for the next analysis to correct their plans.
  const analysed = (await wideScans(statements)).filter((scan) => !/^note-api-key-use|webhook_endpoints/.test(scan));
  expect({ fresh, analysed }).toEqual({ fresh: [], analysed: [] });
});
