import { execFileSync } from "node:child_process";
import { Command } from "commander";
import { keyHashesOf } from "@/lib/lookups/list-lookups";
import { pool } from "@/lib/platform/database";
import { newKey, newUser } from "@/test/support/admin";
import { fillFleet, type Size } from "./fleet/fill";
import { millisecondsOf, timePages } from "./fleet/time-pages";
import { type Stage, startStage } from "./gateway/stage";

const TENANT = "ten_0";
const BUSIEST = "acc_0";
const SCANNER = "acc_99";

/** A refusal for each missing key, and a ledger for the busiest account. */
const MORE_RECORDS = `
  INSERT INTO refusals (id, tenant_id, account_id, at, origin, cause, error_code, message, rule, window_name, measured,
    limit_value, retry_after_seconds, masked_key, key_hash)
  SELECT 'ref_' || id, tenant_id, account_id, at, origin, 'POLICY', 'dict_lookup_limit_exceeded', '',
    'maxLookupsPerMinute', '60s', 60, 60, 30, masked_key, key_hash
  FROM lookups WHERE outcome = 'NOT_FOUND';
  INSERT INTO ledger_entries (account_id, at, kind, amount_cents, reference, available_cents, reserved_cents)
  SELECT account_id, created_at, 'DEBIT', amount_cents, id, 0, 0 FROM payments WHERE account_id = '${BUSIEST}';
  ANALYZE refusals, ledger_entries`;

// A filter that matches nothing is the worst case: no page of results cuts its search short.
const paths = (): string[] => [
  "/balde",
  "/balde?window=30d&page=2",
  "/balde?q=conta+7",
  `/api/portal/usage/tenants/${TENANT}`,
  `/balde/${BUSIEST}?window=30d`,
  `/balde/${SCANNER}`,
  "/consultas",
  "/consultas?outcome=NOT_FOUND",
  "/consultas?outcome=REJECTED",
  "/consultas?origin=PIX_OUT",
  `/consultas?accountId=${BUSIEST}&outcome=REJECTED`,
  `/consultas?keyHashes=${keyHashesOf("ninguem@example.com").join(".")}`,
  "/consultas/recusas",
  "/pagamentos",
  "/pagamentos?status=FAILED",
  "/pagamentos?search=nenhum",
  `/pagamentos/extrato?accountId=${BUSIEST}`,
  "/avisos",
  "/revisoes",
  "/chaves",
  "/webhooks",
  "/equipe",
  "/conta",
];

const residentMegabytes = (pid: number): number =>
  Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024);

async function timeExport({ url, pid }: Stage, rows: number): Promise<void> {
  const headers = { authorization: `Bearer ${await newKey(TENANT)}` };
  const memory = [residentMegabytes(pid)];
  let lines = 0;
  const ms = await millisecondsOf(async () => {
    const { body } = await fetch(`${url}/v1/lookups/export`, { headers });
    for await (const chunk of body as unknown as AsyncIterable<Uint8Array>) {
      lines += Buffer.from(chunk).toString("latin1").split("\n").length - 1;
      if (lines >= (rows * memory.length) / 10) memory.push(residentMegabytes(pid));
    }
  });
  if (lines !== rows + 1) throw new Error(`The export has ${lines - 1} of ${rows} rows`);
  console.log(
    `CSV of ${rows} lookups: ${(ms / 1000).toFixed(1)} s. Server's memory at each tenth, in MB: ${memory.join(" ")}`,
  );
}

const size = new Command("npm run bench:portal --")
  .option("--accounts <n>", "of one tenant; 100 or more", Number, 1000)
  .option("--lookups <n>", "over 30 days, with two payments for every three", Number, 1_000_000)
  .parse()
  .opts<Size>();

const stage = await startStage();
try {
  console.log(`One tenant, ${size.accounts} accounts, ${size.lookups} lookups`);
  await fillFleet({ ...size, accountsPerTenant: size.accounts });
  await pool().query(MORE_RECORDS);
  await timePages(stage.url, (await newUser(TENANT)).id, paths());
  await timeExport(stage, size.lookups);
} finally {
  await stage.stop();
}
