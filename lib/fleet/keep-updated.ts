import { repeat, type Stop } from "@/lib/platform/repeat";
import type { DueAccount } from "./due-accounts";
import { snapshotAccounts } from "./snapshot-accounts";
import { judgeTenantsOf, surveyFleet, withFleetLock } from "./update-fleet";

const SURVEY_EVERY_MS = 5000;
const STEP_PAUSE_MS = 200;
/** About 15 ms of the database's time. An account with more is a batch by itself. */
const BATCH_KEYS = 3000;
/** What reading an account costs besides its keys. */
const KEYS_PER_ACCOUNT = 50;
/** A busy instance takes longer over a batch, and so rests longer: it gets older figures, not slower lookups. */
const REST_PER_BATCH = 19;
const MAX_REST_MS = 2000;

function nextBatch(due: DueAccount[]): DueAccount[] {
  let keys = 0;
  const overflow = due.findIndex((account) => {
    keys += account.keys + KEYS_PER_ACCOUNT;
    return keys > BATCH_KEYS;
  });
  return overflow < 0 ? due : due.slice(0, Math.max(1, overflow));
}

/** The work of `updateFleet`, in steps so short and far apart that the gateway never loses a core to them for long. */
export function startFleetUpdates(): Stop {
  let due: DueAccount[] = [];
  let unjudged: DueAccount[] = [];
  let surveyAt = 0;
  let restUntil = 0;

  async function survey(): Promise<void> {
    surveyAt = performance.now() + SURVEY_EVERY_MS;
    due = [];
    await withFleetLock(async (database) => {
      due = await surveyFleet(database);
    });
  }

  async function readBatch(): Promise<void> {
    const batch = nextBatch(due);
    due = due.slice(batch.length);
    const startedAt = performance.now();
    if (await withFleetLock((database) => snapshotAccounts(database, batch))) unjudged.push(...batch);
    restUntil = performance.now() + Math.min(MAX_REST_MS, (performance.now() - startedAt) * REST_PER_BATCH);
  }

  async function judge(): Promise<void> {
    if (await withFleetLock((database) => judgeTenantsOf(database, unjudged))) unjudged = [];
  }

  return repeat("fleet", STEP_PAUSE_MS, async () => {
    const isSurveyDue = performance.now() >= surveyAt;
    if (isSurveyDue) await survey();
    else if (due.length > 0 && performance.now() >= restUntil) await readBatch();
    if (unjudged.length > 0 && (isSurveyDue || due.length === 0)) await judge();
  });
}
