import { type Database, type Sql, sqlIn } from "@/lib/platform/database";
import { enqueue, type Job } from "@/lib/platform/queue";

export const DISPATCH_TASK = "dispatch-payments";

/** One job for each payer: it looks at whichever of the payer's payments can move. */
export function dispatchJob(payerId: string, runAt?: number): Job {
  return { task: DISPATCH_TASK, payload: { payerId }, key: `${DISPATCH_TASK}:${payerId}`, runAt };
}

const WAITING_PAYERS = {
  name: "waiting-payers",
  text: `
    SELECT DISTINCT payer_id AS "payerId" FROM payments
    WHERE lane IS NOT NULL AND tenant_id = coalesce($1, tenant_id) AND account_id = coalesce($2, account_id)
      AND payer_id = coalesce($3, payer_id)`,
};

export async function enqueuePayers(sql: Sql, payers: { payerId: string }[]): Promise<void> {
  await enqueue(
    sql,
    payers.map(({ payerId }) => dispatchJob(payerId)),
  );
}

/** Has waiting payments looked at as soon as the caller's transaction commits. An empty filter means the whole fleet. */
export async function wakePayments(
  database: Database,
  { tenantId, accountId, payerId }: { tenantId?: string; accountId?: string; payerId?: string },
): Promise<void> {
  const sql = sqlIn(database);
  await enqueuePayers(sql, await sql(WAITING_PAYERS, [tenantId ?? null, accountId ?? null, payerId ?? null]));
}
