import { setTimeout as sleep } from "node:timers/promises";
import { newId } from "@/lib/platform/ids";
import { log } from "@/lib/platform/log";
import { metrics } from "@/lib/platform/metrics";
import { repeat, type Stop } from "@/lib/platform/repeat";
import { addressGuard } from "./address-guard";
import { findWaitingQueues, type Lease, renewLeases, takeLeases } from "./leases";
import { isDelivered } from "./outcome";
import { type Attempt, recordAttempts } from "./record-attempts";
import { signatureHeaders } from "./secrets";
import { createSender, type Sender } from "./send";
import { takeTurns } from "./take-turns";

/** The least time between passes, so that a backlog is worked in batches. */
const BATCH_MS = 25;
/** A sweep finds new events, due retries and lapsed leases alike, so publishers need to signal nobody. */
const SWEEP_MS = 150;
const RENEW_MS = 1000;
const PAUSE_AFTER_FAILURE_MS = 500;
const STOP_GRACE_MS = 2000;

/** Delivers the events of all tenants, side by side with any other instances. Each pass is a few batched statements. */
export function startWebhookDelivery(sender: Sender = createSender(addressGuard())): Stop {
  const open = new Map<Lease, Promise<void>>();
  const finished: Attempt[] = [];
  let hasBacklog = false;
  let endRest = (): void => {};
  let renewAt = 0;

  async function attempt(lease: Lease): Promise<void> {
    const { queue, eventId, body } = lease;
    const id = newId("att");
    const outcome = await sender.send(queue.url, signatureHeaders(queue.sealedSecrets, eventId, body), body);
    metrics().webhookAttempts.inc({ result: isDelivered(outcome) ? "delivered" : "failed" });
    finished.push({ id, lease, outcome });
    if (hasBacklog) endRest();
  }

  function start(lease: Lease): void {
    const sending = attempt(lease)
      .catch((error) => log.error({ err: error, endpointId: lease.queue.endpointId }, "webhook not sent"))
      .finally(() => open.delete(lease));
    open.set(lease, sending);
  }

  // Outcomes leave memory only once stored, so they outlive a database restart.
  async function record(): Promise<void> {
    const batch = [...finished];
    await recordAttempts(batch);
    finished.splice(0, batch.length);
  }

  async function pass(): Promise<void> {
    // Renewing and recording come first: after an outage, this instance's own lapsed leases would look abandoned.
    if (performance.now() >= renewAt) {
      await renewLeases([...open.keys()]);
      renewAt = performance.now() + RENEW_MS;
    }
    await record();
    const waiting = await findWaitingQueues();
    const turns = takeTurns(
      waiting,
      [...open.keys()].map((lease) => lease.queue),
    );
    const leases = await takeLeases(turns);
    hasBacklog = turns.length < waiting.length || turns.some((turn, index) => leases[index]?.length === turn.count);
    for (const lease of leases.flat()) start(lease);
  }

  /** One timer until the next sweep. While there is a backlog, an answer ends it early, since that makes room. */
  function rest(ms: number): Promise<void> {
    if (hasBacklog && finished.length > 0) return sleep(BATCH_MS);
    const soonest = performance.now() + BATCH_MS;
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      endRest = () => {
        endRest = () => {};
        clearTimeout(timer);
        setTimeout(resolve, Math.max(0, soonest - performance.now()));
      };
    });
  }

  const stopPasses = repeat("webhook-delivery", 0, async () => {
    hasBacklog = false;
    let pauseMs = PAUSE_AFTER_FAILURE_MS;
    try {
      await pass();
      pauseMs = SWEEP_MS;
    } finally {
      await rest(pauseMs);
    }
  });

  // A request that outlasts the grace is not the endpoint's failure: it goes unrecorded, and its lease lapses.
  return async () => {
    await stopPasses();
    await Promise.race([Promise.all(open.values()), sleep(STOP_GRACE_MS, undefined, { ref: false })]);
    await record().finally(sender.close);
  };
}
