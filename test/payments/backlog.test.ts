import pg from "pg";
import { expect, test, vi } from "vitest";
import { scrapeMetrics } from "@/lib/monitoring/scrape";
import { findPayersToMove, findSuspendedPayments } from "@/lib/payments/sweep";
import { pool } from "@/lib/platform/database";
import { gatewayPool } from "@/lib/platform/gateway-pool";
import { act, newAccount } from "@/test/support/admin";

const BALDE_METRICS_TOKEN = "m".repeat(32);
Object.assign(process.env, { BALDE_METRICS_TOKEN });

/** An account with this many payments. By default they only wait their turn, and nothing here moves them. */
async function accountWith(count: number, { stage = "QUEUED", dueIn = null } = {}) {
  const { accountId, tenantId } = await newAccount();
  const { rows } = await pool().query(
    `INSERT INTO payments (id, tenant_id, account_id, payer_id, external_id, request_hash, kind, status, stage, lane,
      due_at, amount_cents, completed_cents, sealed_request, key_type, masked_key, key_hash, tokens_spent, progress,
      timeline, created_at)
    SELECT id || n, tenant_id, id, payer_id, n, '', 'ASYNC', 'PENDING', $3, CASE WHEN $3 = 'QUEUED'::payment_stage THEN '' END,
      now() + $4::interval, 1, 0, '', 'EMAIL', '', '', 0, '{}', '[]', now()
    FROM accounts, generate_series(1, $2) n WHERE id = $1 RETURNING payer_id`,
    [accountId, count, stage, dueIn],
  );
  return { accountId, tenantId, payerId: rows[0].payer_id };
}

const long = await accountWith(10_000);
const short = await accountWith(2);
const due = await accountWith(1, { stage: "SENT", dueIn: "-1 second" });
await accountWith(10_000, { stage: "SENT", dueIn: "1 hour" });

test("the metrics count payments that only wait their turn", async () => {
  const lines = (await (await scrapeMetrics(BALDE_METRICS_TOKEN)).text()).split("\n");
  expect(lines).toContain('balde_queue_depth{queue="payments"} 10002');
  expect(lines).toContain('balde_queue_depth{queue="transfers"} 10001');
});

test("a sweep finds the queued, the due and the suspended in a few pages, however long the other queues", async () => {
  await act(short.tenantId, "SUSPEND");
  const query = vi.spyOn(pg.Client.prototype, "query");
  const payerIds = (await findPayersToMove()).map(({ payerId }) => payerId);
  const suspended = await findSuspendedPayments(payerIds);
  const statements = query.mock.calls.flatMap(([sent]) => sent.calls ?? []);
  query.mockRestore();
  expect(payerIds.sort()).toEqual([long, short, due].map(({ payerId }) => payerId).sort());
  expect(suspended.map(({ accountId }) => accountId)).toEqual([short.accountId, short.accountId]);

  expect(statements).toHaveLength(2);
  for (const { statement, values } of statements) {
    const { rows } = await gatewayPool().query(`EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) ${statement.text}`, values);
    const { Plan } = rows[0]["QUERY PLAN"][0];
    expect(Plan["Shared Hit Blocks"] + Plan["Shared Read Blocks"], statement.name).toBeLessThan(50);
  }
});
