import { Logger, type Runner, run, runMigrations, type TaskList } from "graphile-worker";
import type pg from "pg";
import { createPool, type Sql } from "./database";
import { log } from "./log";

export type Job = {
  task: string;
  payload: object;
  /** Real time, in epoch milliseconds. Default: now. */
  runAt?: number;
  /** Replaces the job that waits under this key. */
  key: string;
};

const ADD_JOBS = {
  name: "add-jobs",
  text: `
    SELECT count(*)::int FROM graphile_worker.add_jobs(ARRAY(
      SELECT (task, payload, NULL, from_epoch_ms("runAt"), 3, key, NULL, NULL)::graphile_worker.job_spec
      FROM json_to_recordset($1::json) AS job (task text, payload json, "runAt" float8, key text) ORDER BY key))`,
};

/**
 * Adds jobs in the caller's transaction. A job only says "look at this now": the work itself stays in its own table,
 * because the queue keeps a killed instance's jobs locked for hours.
 */
export function enqueue(sql: Sql, jobs: Job[]): Promise<unknown> {
  return jobs.length > 0 ? sql(ADD_JOBS, [JSON.stringify(jobs)]) : Promise.resolve();
}

const logger = new Logger(() => (level, message) => {
  if (level === "error" || level === "warning") log.warn({ component: "queue" }, message);
});

export function migrateQueue(pgPool: pg.Pool): Promise<void> {
  return runMigrations({ pgPool, logger });
}

export function startQueue(taskList: TaskList): Promise<Runner> {
  const concurrency = 4;
  const pgPool = createPool({ max: concurrency + 1 });
  return run({ pgPool, taskList, logger, concurrency, pollInterval: 500, noHandleSignals: true, parsedCronItems: [] });
}
