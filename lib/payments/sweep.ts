import { gatewaySql } from "@/lib/platform/gateway-pool";
import type { PaymentReference } from "./turn-payments";

const SUSPENDED_PER_SWEEP = 500;

// Each recursion hops from payer to payer along an index: one probe for each, however long their queues.
const FIND_PAYERS = {
  name: "find-payers-to-move",
  text: `
    WITH RECURSIVE queued AS (
      (SELECT payer_id, tenant_id FROM payments WHERE lane IS NOT NULL ORDER BY payer_id LIMIT 1)
      UNION ALL
      SELECT following.* FROM queued, LATERAL (
        SELECT payer_id, tenant_id FROM payments WHERE lane IS NOT NULL AND payer_id > queued.payer_id
        ORDER BY payer_id LIMIT 1) following
    ), soonest AS (
      (SELECT payer_id, tenant_id, due_at FROM payments WHERE due_at IS NOT NULL ORDER BY payer_id, due_at LIMIT 1)
      UNION ALL
      SELECT following.* FROM soonest, LATERAL (
        SELECT payer_id, tenant_id, due_at FROM payments WHERE due_at IS NOT NULL AND payer_id > soonest.payer_id
        ORDER BY payer_id, due_at LIMIT 1) following)
    SELECT payer_id AS "payerId", tenant_id AS "tenantId" FROM queued
    UNION SELECT payer_id, tenant_id FROM soonest WHERE due_at <= now()`,
};

/** The payers with a payment that is queued or due, each with that payment's tenant. */
export function findPayersToMove(): Promise<{ payerId: string; tenantId: string }[]> {
  return gatewaySql(FIND_PAYERS);
}

// IS TRUE leaves the planner only the queue's index: by account, it could read every payment that the account ever made.
const FIND_SUSPENDED = {
  name: "find-suspended-payments",
  text: `
    WITH stopped AS MATERIALIZED (
      SELECT payer_id, array_agg(id) AS accounts FROM accounts
      WHERE payer_id = ANY ($1::text[])
        AND (status <> 'ACTIVE' OR (SELECT status FROM tenants WHERE id = tenant_id) <> 'ACTIVE')
      GROUP BY payer_id)
    SELECT queued.* FROM stopped, LATERAL (
      SELECT id, payer_id AS "payerId", account_id AS "accountId", key_hash AS "keyHash", external_id AS "externalId"
      FROM payments
      WHERE payer_id = stopped.payer_id AND lane IS NOT NULL AND (account_id = ANY (stopped.accounts)) IS TRUE
      LIMIT ${SUSPENDED_PER_SWEEP}) queued
    LIMIT ${SUSPENDED_PER_SWEEP}`,
};

/** Queued payments of these payers whose account or tenant is suspended or disabled. */
export async function findSuspendedPayments(payerIds: string[]): Promise<PaymentReference[]> {
  return payerIds.length === 0 ? [] : gatewaySql(FIND_SUSPENDED, [payerIds]);
}
