import { prisma } from "@/lib/platform/database";

/** Far longer than any question about a transfer stays in flight. */
const KEPT_DAYS = 7;
const BATCH_SIZE = 5000;

/** An ended payment is never asked about again. A transfer that was given up keeps the row that forbids its approval. */
async function purgeWooviApprovals(): Promise<void> {
  const deleteBatch = (): Promise<number> => prisma().$executeRaw`
    DELETE FROM woovi_approvals WHERE transfer_id = ANY (ARRAY(
      SELECT transfer_id FROM woovi_approvals approval
      WHERE failure_reason IS NULL AND last_sent_at < now() - make_interval(days => ${KEPT_DAYS}::int)
        AND (SELECT ended_at FROM transfers JOIN payments ON payments.id = payment_id
          WHERE transfers.id = approval.transfer_id) < (SELECT balde_now()) - make_interval(days => ${KEPT_DAYS}::int)
      LIMIT ${BATCH_SIZE} FOR UPDATE SKIP LOCKED))`;
  while ((await deleteBatch()) === BATCH_SIZE);
}

async function purgeSandbox(): Promise<void> {
  await prisma().$executeRaw`DELETE FROM sandbox_blocks WHERE until <= balde_now()`;
  await prisma().$executeRaw`
    DELETE FROM sandbox_transfers seen WHERE seen_at < now() - make_interval(days => ${KEPT_DAYS}::int)
      AND NOT EXISTS (SELECT FROM transfers WHERE id = seen.id AND status = 'PENDING')`;
}

/** Removes what the adapters remember and can no longer need. */
export async function purgeProviderRecords(): Promise<void> {
  await purgeWooviApprovals();
  await purgeSandbox();
}
