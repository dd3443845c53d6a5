import { type Database, sqlIn } from "@/lib/platform/database";
import { enqueue, type Job } from "@/lib/platform/queue";

export const DISPATCH_TASK = "dispatch-payments";

/** Looks at whichever of a payer's payments can move. `due` makes it a job of its own, for one payment's next try. */
export function dispatchJob(payerId: string, due?: { paymentId: string; at: number }): Job {
  const key = `${DISPATCH_TASK}:${due?.paymentId ?? payerId}`;
  return { task: DISPATCH_TASK, payload: { payerId }, key, runAt: due?.at };
}

const WAITING_PAYERS = {
  name: "waiting-payers",
  text: `
    SELECT DISTINCT payer_id AS "payerId" FROM payments
    WHERE lane IS NOT NULL AND tenant_id = coalesce($1, tenant_id) AND account_id = coalesce($2, account_id)
      AND payer_id = coalesce($3, payer_id)`,
};

/** Has waiting payments looked at as soon as the caller's transaction commits. An empty filter means the whole fleet. */
export async function wakePayments(
  database: Database,
  { tenantId, accountId, payerId }: { tenantId?: string; accountId?: string; payerId?: string },
): Promise<void> {
  const sql = sqlIn(database);
  const payers = await sql<{ payerId: string }>(WAITING_PAYERS, [tenantId ?? null, accountId ?? null, payerId ?? null]);
  await enqueue(
    sql,
    payers.map((payer) => dispatchJob(payer.payerId)),
  );
}
