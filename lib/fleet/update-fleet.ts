import { readClock } from "@/lib/platform/clock";
import { type Database, prisma, sqlIn } from "@/lib/platform/database";
import { repeat, type Stop } from "@/lib/platform/repeat";
import { findOverdueWarnings } from "@/lib/signals/overdue-warnings";
import { recordFindings } from "@/lib/signals/record-findings";
import { findSpreadScans } from "@/lib/signals/spread-scan";
import { rollUpMinutes } from "./roll-up-minutes";
import { readDueAccounts, snapshotAccounts } from "./snapshot-accounts";

const PAUSE_MS = 5000;
/** A loop's time for accounts. What is left over waits for the next, so a busy fleet gets older figures, not slower lookups. */
const LOOP_BUDGET_MS = 1000;
const BATCH_ACCOUNTS = 50;
const TIMEOUT_MS = 1_800_000;

async function update(database: Database, budgetMs: number): Promise<void> {
  const now = await readClock(database);
  const settledUntil = await rollUpMinutes(database, now);

  const due = await readDueAccounts(sqlIn(database));
  const tenantIds = new Set<string>();
  const deadline = performance.now() + budgetMs;
  while (due.length > 0 && performance.now() < deadline) {
    const batch = due.splice(0, BATCH_ACCOUNTS);
    await snapshotAccounts(database, batch);
    for (const { tenantId } of batch) tenantIds.add(tenantId);
  }
  const findings = [
    ...(await findSpreadScans(database, [...tenantIds])),
    ...(await findOverdueWarnings(database, now)),
  ];
  await recordFindings(database, findings, now);

  const progress = { updatedAt: now, settledUntil };
  await database.fleetProgress.upsert({ where: { id: 1 }, create: progress, update: progress });
}

/** Brings the fleet's figures and signals up to date. False if another instance is doing so. */
export function updateFleet(budgetMs = Number.POSITIVE_INFINITY): Promise<boolean> {
  return prisma().$transaction(
    async (database) => {
      // Compiling these statements would take longer than running them, and a frozen instance must not keep the turn.
      const [{ isMine }] = await database.$queryRaw<[{ isMine: boolean }]>`
        SELECT pg_try_advisory_xact_lock(hashtext('balde:fleet')) AS "isMine", set_config('jit', 'off', true),
          set_config('idle_in_transaction_session_timeout', '60s', true)`;
      if (isMine) await update(database, budgetMs);
      return isMine;
    },
    { timeout: TIMEOUT_MS },
  );
}

export function startFleetUpdates(): Stop {
  return repeat("fleet", PAUSE_MS, () => updateFleet(LOOP_BUDGET_MS));
}
