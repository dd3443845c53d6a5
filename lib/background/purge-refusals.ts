import { prisma } from "@/lib/platform/database";

/** Three times what any screen, report or back-test reads. The totals of refusals stay in the meter. */
const KEPT_DAYS = 90;
const BATCH_SIZE = 5000;

/** A refusal costs its sender nothing, so an abuser could otherwise grow this table without end. */
export async function purgeRefusals(): Promise<void> {
  // Tenant by tenant, because that is how refusals are indexed by time.
  const deleteBatch = (): Promise<number> => prisma().$executeRaw`
    DELETE FROM refusals WHERE ctid = ANY (ARRAY(
      SELECT old.ctid FROM tenants, LATERAL (
        SELECT ctid FROM refusals
        WHERE tenant_id = tenants.id AND at < (SELECT balde_now() - make_interval(days => ${KEPT_DAYS}::int))
        ORDER BY at LIMIT ${BATCH_SIZE} FOR UPDATE SKIP LOCKED) AS old
      LIMIT ${BATCH_SIZE}))`;
  while ((await deleteBatch()) === BATCH_SIZE);
}
