import type { TaskList } from "graphile-worker";
import { startFleetUpdates } from "@/lib/fleet/keep-updated";
import { endOrphanedTrips, forgetExpiredKeys } from "@/lib/lookups/upkeep";
import { dispatchPayments, startDispatcher } from "@/lib/payments/dispatcher";
import { DISPATCH_TASK } from "@/lib/payments/wake";
import { startQueue } from "@/lib/platform/queue";
import { repeat, type Stop } from "@/lib/platform/repeat";
import { followInstitutionBucket } from "@/lib/providers/dict/follow-bucket";
import { purgeProviderRecords } from "@/lib/providers/purge";
import { startWebhookDelivery } from "@/lib/webhooks/deliver";
import { purgeWebhookHistory } from "@/lib/webhooks/purge";
import { purgeRefusals } from "./purge-refusals";
import { backgroundWork } from "./state";

/** What every instance does besides answering requests. Each entry starts one loop and returns what stops it. */
const LOOPS: (() => Stop | Promise<Stop>)[] = [
  () => repeat("orphaned-trips", 500, endOrphanedTrips),
  () => repeat("expired-keys", 5000, forgetExpiredKeys),
  () => startDispatcher(),
  () => followInstitutionBucket(),
  () => startWebhookDelivery(),
  () => startFleetUpdates(),
  () => repeat("webhook-history", 10 * 60_000, purgeWebhookHistory),
  () => repeat("old-refusals", 10 * 60_000, purgeRefusals),
  () => repeat("provider-records", 60 * 60_000, purgeProviderRecords),
];

/** The queue's tasks, by name. */
const TASKS: TaskList = {
  [DISPATCH_TASK]: (payload) => dispatchPayments((payload as { payerId: string }).payerId),
};

export async function startBackgroundWork(): Promise<void> {
  const work = backgroundWork();
  if (work.isStarted) return;
  work.isStarted = true;
  const queue = await startQueue(TASKS);
  work.stops.push(() => queue.stop());
  for (const start of LOOPS) work.stops.push(await start());
}
