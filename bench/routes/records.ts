import { hashOfEntry } from "@/lib/audit/chain";
import { pool, prisma } from "@/lib/platform/database";
import { newId } from "@/lib/platform/ids";
import type { World } from "./world";

const LOOKUPS_PER_AUDIT_ENTRY = 50;

/** The busiest account's payments, and one in ten of the others, have every record that a payment leaves. */
const PAID_IN_DETAIL = "(SELECT * FROM made WHERE paid AND (account = 0 OR n % 10 = 0)) AS made";

/** Actions, reviews and events are copies of the world's own, which the product wrote. Some warnings are overdue. */
function statements({ tenantId, accountId, webhookId, eventId, noticeId, reviewId }: World): string[] {
  const others = `(SELECT * FROM accounts WHERE tenant_id = '${tenantId}' AND id <> '${accountId}') AS a`;
  return [
    `INSERT INTO transfers (id, payment_id, part, amount_cents, end_to_end_id, status, technical)
    SELECT 'tr_' || id, 'pay_' || id, 1, 5000, 'E' || id, 'COMPLETED', false FROM ${PAID_IN_DETAIL};
    INSERT INTO ledger_entries (account_id, at, kind, amount_cents, reference, available_cents, reserved_cents)
    SELECT account_id, at, kind, 5000, 'pay_' || id, 0, 0
    FROM ${PAID_IN_DETAIL}, unnest('{RESERVE,DEBIT}'::ledger_kind[]) AS kind`,

    `INSERT INTO webhook_events (endpoint_id, id, type, lane, at, body, status, attempt_count)
    SELECT endpoint_id, 'evt_' || made.id, 'pix.out.completed', lane, made.at, body,
      CASE n % 1000 WHEN 0 THEN 'FAILED' ELSE 'DELIVERED' END::webhook_event_status, 1
    FROM ${PAID_IN_DETAIL}, webhook_events model WHERE model.id = '${eventId}';
    INSERT INTO webhook_attempts (id, endpoint_id, event_id, event_type, at, duration_ms, status_code, response)
    SELECT 'att_' || id, '${webhookId}', 'evt_' || id, 'pix.out.completed', at, 40, 200, '{}' FROM ${PAID_IN_DETAIL}`,

    `INSERT INTO enforcement_actions (id, tenant_id, account_id, at, action, reason, operator, deadline, evidence, ended_at)
    SELECT 'act_' || md5(a.id), a.tenant_id, a.id, at, action, reason, operator,
      CASE WHEN name LIKE '%7' THEN at ELSE deadline END, evidence, at
    FROM ${others}, enforcement_actions model WHERE model.id = '${noticeId}';
    INSERT INTO policy_reviews (id, tenant_id, account_id, created_at, requested_by, message, limits, evidence)
    SELECT 'rev_' || md5(a.id), a.tenant_id, a.id, model.created_at, requested_by, message, limits, evidence
    FROM ${others}, policy_reviews model WHERE model.id = '${reviewId}';
    INSERT INTO api_keys (id, tenant_id, account_id, name, secret_hash, hint, created_at)
    SELECT 'key_' || md5(id), tenant_id, id, name, id, 'abcd', created_at FROM ${others};
    INSERT INTO users (id, email, name, tenant_id, created_at)
    SELECT 'usr_' || md5(id), id || '@example.com', name, tenant_id, created_at FROM ${others} WHERE name LIKE '%0';
    UPDATE accounts SET policy = '{"maxLookupsPerDay": 2000}' WHERE tenant_id = '${tenantId}' AND name LIKE '%5';
    UPDATE buckets SET capacity = 1000, tokens = 1000
    WHERE id IN (SELECT payer_id FROM ${others} WHERE name LIKE '%5')`,
  ];
}

/** Continues the chain, so that its verification walks all of it. */
async function extendAudit({ tenantId, accountId }: World, entries: number): Promise<void> {
  const model = await prisma().auditEntry.findFirstOrThrow({ where: { targetId: accountId } });
  const accounts = await prisma().account.findMany({ where: { tenantId }, select: { id: true } });
  let last = await prisma().auditEntry.findFirstOrThrow({ orderBy: { position: "desc" } });
  const data = Array.from({ length: entries }, (_, index) => {
    const targetId = index % 33 === 0 ? accountId : accounts[index % accounts.length].id;
    const entry = { ...model, id: newId("aud"), targetId, position: last.position + 1, previousHash: last.hash };
    last = { ...entry, hash: hashOfEntry(entry) };
    return last;
  });
  while (data.length > 0) await prisma().auditEntry.createMany({ data: data.splice(0, 1000) });
}

/** Fills the tables that routes read besides the meter's and the logs, in proportion to the history. */
export async function addRecords(world: World, lookups: number): Promise<void> {
  await Promise.all([
    ...statements(world).map((statement) => pool().query(statement)),
    extendAudit(world, lookups / LOOKUPS_PER_AUDIT_ENTRY),
  ]);
}
