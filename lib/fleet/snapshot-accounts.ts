import { recordOf } from "@/lib/limits/policy";
import { standingOf } from "@/lib/limits/usage";
import { type MeasuredAccount, measureAt } from "@/lib/meter/measure";
import { readClock } from "@/lib/platform/clock";
import { type Database, sqlIn } from "@/lib/platform/database";
import { findAccountSignals } from "@/lib/signals/account-signals";
import { type Activity, readActivity, wastedKeys, weekOf } from "@/lib/signals/activity";
import { recordFindings } from "@/lib/signals/record-findings";
import { causeOf } from "@/lib/usage/cause";
import type { DueAccount } from "./due-accounts";
import { LIST_WINDOWS } from "./list-query";

/** How long a snapshot stands while nothing is written. A limit that is near or closed soon opens by itself. */
const LIFE_MS = { OK: 600_000, NEAR: 60_000, EXCEEDED: 30_000 };
/** Keeps the busiest accounts from taking the whole loop: a full sample is read again after 100 s. */
const REST_MS_PER_ROW = 10;

function snapshotOf(account: MeasuredAccount, activity: Activity, now: number): object {
  const { spans } = account;
  const { state } = standingOf(account);
  const cause = causeOf(account, state);
  const isIdle = state === "OK" && Object.values(spans["30d"]).every((count) => count === 0);
  const week = weekOf(activity);
  return {
    account_id: account.id,
    tenant_id: account.tenantId,
    read_at: new Date(now),
    rest_until: new Date(Date.now() + activity.rowsRead * REST_MS_PER_ROW),
    stale_at: isIdle ? null : new Date(now + Math.max(LIFE_MS[state], activity.rowsRead * REST_MS_PER_ROW)),
    state,
    rule: cause?.rule,
    window_name: cause?.window,
    totals: recordOf(LIST_WINDOWS, (window) => spans[window]),
    day_trips: activity.dayTrips,
    day_not_found: activity.dayNotFound,
    keys: week.keys,
    wasted_keys: wastedKeys(week),
    ranges: activity.ranges,
  };
}

/** Reads these accounts anew, and looks for their signals. */
export async function snapshotAccounts(database: Database, due: DueAccount[]): Promise<void> {
  const sql = sqlIn(database);
  const now = await readClock(database);
  const ids = due.map(({ id }) => id);
  const accounts = new Map((await measureAt(sql, ids, now.getTime())).map((account) => [account.id, account]));
  const activities = new Map((await readActivity(sql, ids, now.getTime())).map((one) => [one.accountId, one]));
  const snapshots = due.map(({ id, fingerprint }) => ({
    ...snapshotOf(accounts.get(id) as MeasuredAccount, activities.get(id) as Activity, now.getTime()),
    fingerprint,
  }));
  await database.accountSnapshot.deleteMany({ where: { accountId: { in: ids } } });
  await database.$executeRaw`
    INSERT INTO account_snapshots
    SELECT * FROM json_populate_recordset(NULL::account_snapshots, ${JSON.stringify(snapshots)}::json)`;
  const findings = due.flatMap(({ id, tenantId }) => findAccountSignals(activities.get(id) as Activity, tenantId));
  await recordFindings(database, findings, now);
}
