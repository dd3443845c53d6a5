import { prisma } from "@/lib/platform/database";

export const RETENTION_DAYS = 30;
const BATCH_SIZE = 5000;

const EXPIRED = `at < CASE WHEN endpoint.deleted THEN 'infinity'
  ELSE (SELECT balde_now()) - interval '${RETENTION_DAYS} days' END`;

async function deleteInBatches(table: string, condition: string): Promise<void> {
  const statement = `
    DELETE FROM ${table} WHERE ctid = ANY (ARRAY(
      SELECT old.ctid FROM webhook_endpoints endpoint, LATERAL (
        SELECT ctid FROM ${table} WHERE endpoint_id = endpoint.id AND ${condition}
        ORDER BY at LIMIT ${BATCH_SIZE} FOR UPDATE SKIP LOCKED) old
      LIMIT ${BATCH_SIZE}))`;
  while ((await prisma().$executeRawUnsafe(statement)) === BATCH_SIZE);
}

/**
 * Removes old attempts and delivered events, and all that is left of deleted endpoints. An undelivered event stays as
 * long as its endpoint, except that of a refusal, which expires with the refusal itself.
 */
export async function purgeWebhookHistory(): Promise<void> {
  await deleteInBatches("webhook_attempts", EXPIRED);
  await deleteInBatches(
    "webhook_events",
    `${EXPIRED} AND (endpoint.deleted OR status = 'DELIVERED' OR type = 'policy.violation')`,
  );
  // The hour outlasts any publisher or attempt that saw the endpoint alive.
  await prisma().$executeRaw`
    DELETE FROM webhook_endpoints endpoint
    WHERE deleted AND disabled_at < balde_now() - interval '1 hour'
      AND NOT EXISTS (SELECT FROM webhook_events WHERE endpoint_id = endpoint.id)
      AND NOT EXISTS (SELECT FROM webhook_attempts WHERE endpoint_id = endpoint.id)`;
}
