import type { Sql } from "@/lib/platform/database";
import { laneOf, type Payment, type Transfer } from "./payment";

/** A `Payment`, from a row of `payments` named p. */
export const PAYMENT_JSON = `json_build_object(
  'id', p.id, 'tenantId', p.tenant_id, 'accountId', p.account_id, 'payerId', p.payer_id, 'externalId', p.external_id,
  'requestHash', p.request_hash, 'kind', p.kind, 'status', p.status, 'stage', p.stage, 'amountCents', p.amount_cents,
  'completedCents', p.completed_cents, 'sealedRequest', p.sealed_request, 'sealedAnswer', p.sealed_answer,
  'keyType', p.key_type, 'maskedKey', p.masked_key, 'keyHash', p.key_hash, 'endToEndId', p.end_to_end_id,
  'error', p.error, 'waitingFor', p.waiting_for, 'tokensSpent', p.tokens_spent, 'progress', p.progress,
  'timeline', p.timeline, 'dueAt', epoch_ms(p.due_at), 'createdAt', epoch_ms(p.created_at),
  'endedAt', epoch_ms(p.ended_at),
  'transfers', (
    SELECT coalesce(json_agg(json_build_object('id', t.id, 'part', t.part, 'amountCents', t.amount_cents,
      'endToEndId', t.end_to_end_id, 'providerEndToEndId', t.provider_end_to_end_id, 'status', t.status,
      'technical', t.technical) ORDER BY t.part), '[]')
    FROM transfers t WHERE t.payment_id = p.id AND p.sealed_answer IS NOT NULL))`;

const WRITE_PAYMENTS = {
  name: "write-payments",
  text: `
    INSERT INTO payments (id, tenant_id, account_id, payer_id, external_id, request_hash, kind, status, stage,
      amount_cents, completed_cents, sealed_request, sealed_answer, key_type, masked_key, key_hash, end_to_end_id,
      error_code, error, waiting_for, lane, tokens_spent, progress, timeline, due_at, created_at, ended_at)
    SELECT id, "tenantId", "accountId", "payerId", "externalId", "requestHash", kind, status, stage,
      "amountCents", "completedCents", "sealedRequest", "sealedAnswer", "keyType", "maskedKey", "keyHash", "endToEndId",
      error ->> 'code', error, "waitingFor", lane, "tokensSpent", progress, timeline, from_epoch_ms("dueAt"),
      from_epoch_ms("createdAt"), from_epoch_ms("endedAt")
    FROM json_to_recordset($1::json) AS payment (id text, "tenantId" text, "accountId" text, "payerId" text,
      "externalId" text, "requestHash" text, kind payment_kind, status payment_status, stage payment_stage,
      "amountCents" bigint, "completedCents" bigint, "sealedRequest" text, "sealedAnswer" text, "keyType" key_type,
      "maskedKey" text, "keyHash" text, "endToEndId" text, error jsonb, "waitingFor" text, lane text, "tokensSpent" int,
      progress jsonb, timeline jsonb, "dueAt" float8, "createdAt" float8, "endedAt" float8)
    ON CONFLICT (id) DO UPDATE SET status = excluded.status, stage = excluded.stage,
      completed_cents = excluded.completed_cents, sealed_answer = excluded.sealed_answer,
      end_to_end_id = excluded.end_to_end_id, error_code = excluded.error_code, error = excluded.error,
      waiting_for = excluded.waiting_for, lane = excluded.lane, tokens_spent = excluded.tokens_spent,
      progress = excluded.progress, timeline = excluded.timeline, due_at = excluded.due_at, ended_at = excluded.ended_at`,
};

// What was sent (id, amount, end-to-end id) is never updated.
const WRITE_TRANSFERS = {
  name: "write-transfers",
  text: `
    INSERT INTO transfers (id, payment_id, part, amount_cents, end_to_end_id, provider_end_to_end_id, status, technical)
    SELECT id, "paymentId", part, "amountCents", "endToEndId", "providerEndToEndId", status, technical
    FROM json_to_recordset($1::json) AS transfer (id text, "paymentId" text, part int, "amountCents" bigint,
      "endToEndId" text, "providerEndToEndId" text, status payment_status, technical boolean)
    ON CONFLICT (id) DO UPDATE SET provider_end_to_end_id = excluded.provider_end_to_end_id, status = excluded.status,
      technical = excluded.technical`,
};

export type TransferRow = Transfer & { paymentId: string };

/** Writes the payments' own rows, not their transfers. */
export function writePayments(sql: Sql, payments: Payment[]): Promise<unknown> {
  const rows = payments.map((payment) => ({ ...payment, transfers: undefined, lane: laneOf(payment) }));
  return sql(WRITE_PAYMENTS, [JSON.stringify(rows)]);
}

export function writeTransfers(sql: Sql, transfers: TransferRow[]): Promise<unknown> {
  return sql(WRITE_TRANSFERS, [JSON.stringify(transfers)]);
}
