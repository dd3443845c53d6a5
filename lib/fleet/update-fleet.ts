import { readClock } from "@/lib/platform/clock";
import { type Database, prisma, sqlIn } from "@/lib/platform/database";
import { findOverdueWarnings } from "@/lib/signals/overdue-warnings";
import { recordFindings } from "@/lib/signals/record-findings";
import { findSpreadScans } from "@/lib/signals/spread-scan";
import { type DueAccount, readDueAccounts } from "./due-accounts";
import { rollUpMinutes } from "./roll-up-minutes";
import { snapshotAccounts } from "./snapshot-accounts";

const BATCH_ACCOUNTS = 50;
const TIMEOUT_MS = 1_800_000;

/** Runs `work` in a transaction, unless another instance is updating the fleet. Tells whether it ran. */
export function withFleetLock(work: (database: Database) => Promise<void>): Promise<boolean> {
  return prisma().$transaction(
    async (database) => {
      // Compiling these statements would take longer than running them, and a frozen instance must not keep the lock.
      const [{ isMine }] = await database.$queryRaw<[{ isMine: boolean }]>`
        SELECT pg_try_advisory_xact_lock(hashtext('balde:fleet')) AS "isMine", set_config('jit', 'off', true),
          set_config('idle_in_transaction_session_timeout', '60s', true)`;
      if (isMine) await work(database);
      return isMine;
    },
    { timeout: TIMEOUT_MS },
  );
}

/** Updates the fleet's traffic and overdue warnings, and returns the accounts that are to be read again. */
export async function surveyFleet(database: Database): Promise<DueAccount[]> {
  const now = await readClock(database);
  const progress = { updatedAt: now, settledUntil: await rollUpMinutes(database, now) };
  await database.fleetProgress.upsert({ where: { id: 1 }, create: progress, update: progress });
  await recordFindings(database, await findOverdueWarnings(database, now), now);
  return readDueAccounts(sqlIn(database));
}

/** Looks for spread scans in the tenants of accounts that have just been read. */
export async function judgeTenantsOf(database: Database, accounts: DueAccount[]): Promise<void> {
  const tenantIds = [...new Set(accounts.map(({ tenantId }) => tenantId))];
  await recordFindings(database, await findSpreadScans(database, tenantIds), await readClock(database));
}

/** Brings all the fleet's figures and signals up to date at once. False if another instance is updating them. */
export function updateFleet(): Promise<boolean> {
  return withFleetLock(async (database) => {
    const due = await surveyFleet(database);
    for (let first = 0; first < due.length; first += BATCH_ACCOUNTS) {
      await snapshotAccounts(database, due.slice(first, first + BATCH_ACCOUNTS));
    }
    await judgeTenantsOf(database, due);
  });
}
