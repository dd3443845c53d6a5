import assert from "node:assert/strict";
import { pool } from "@/lib/platform/database";
import type { Bridge } from "@/test/support/bridge";

const rowsOf = async (text: string) => (await pool().query(text)).rows;

export function groupBy<Item>(items: Iterable<Item>, nameOf: (item: Item) => string) {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    if (!groups.has(nameOf(item))) groups.set(nameOf(item), []);
    groups.get(nameOf(item)).push(item);
  }
  return groups;
}

/** Holds at any moment: one statement reads one snapshot. */
export async function checkBalances() {
  const unbalanced = await rowsOf(`
    SELECT * FROM balances b,
      LATERAL (
        SELECT coalesce(sum(amount_cents) FILTER (WHERE kind = 'CREDIT'), 0) AS credits,
          coalesce(sum(amount_cents) FILTER (WHERE kind = 'DEBIT'), 0) AS debits
        FROM ledger_entries WHERE account_id = b.account_id) ledger,
      LATERAL (
        SELECT coalesce(sum(completed_cents), 0) AS completed,
          coalesce(sum(amount_cents) FILTER (WHERE status = 'PENDING'), 0) AS pending
        FROM payments WHERE account_id = b.account_id) paid
    WHERE credits <> available_cents + reserved_cents + completed OR reserved_cents <> pending OR debits <> completed`);
  assert.deepEqual(unbalanced, [], "credits = available + reserved + completed");
}

export const countPending = async () => (await rowsOf("SELECT FROM payments WHERE status = 'PENDING'")).length;

/** Once every payment has ended: Balde's books against the provider's. A payment's description is its external id. */
export async function checkAgainstProvider(bridge: Bridge) {
  await checkBalances();
  for (const [id, calls] of groupBy(bridge.transfers, ({ id }) => id)) {
    const bodies = new Set(calls.map(({ attempt: _, receivedAt: __, ...body }) => JSON.stringify(body)));
    assert.equal(bodies.size, 1, `${id} was always sent with the same body`);
  }
  const paid = [...bridge.paid.values()];
  assert.equal(new Set(paid.map(({ endToEndId }) => endToEndId)).size, paid.length, "no end-to-end id is paid twice");

  const paidFor = groupBy(paid, ({ description }) => description);
  const events = await rowsOf("SELECT type, body FROM webhook_events WHERE starts_with(type, 'pix.out')");
  const eventsOf = groupBy(events, ({ body }) => JSON.parse(body).data.transactionId);
  const payments = await rowsOf("SELECT id, external_id, status, completed_cents::float8 FROM payments");
  for (const { id, external_id, status, completed_cents } of payments) {
    const moved = (paidFor.get(external_id) ?? []).reduce((sum, { amountCents }) => sum + amountCents, 0);
    assert.equal(completed_cents, moved, `${id} was debited what the provider moved`);
    const types = eventsOf.get(id)?.map(({ type }) => type);
    assert.deepEqual(types, [`pix.out.${status.toLowerCase()}`], `${id} has exactly one event`);
    paidFor.delete(external_id);
  }
  assert.deepEqual([...paidFor.keys()], [], "the provider paid nothing that is not a payment");
}
