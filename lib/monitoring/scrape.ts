import { collectDefaultMetrics, Gauge, Registry } from "prom-client";
import { INSTITUTION, readBucket } from "@/lib/meter/buckets";
import { readSettings } from "@/lib/platform/config";
import { hashSecret } from "@/lib/platform/crypto";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { log } from "@/lib/platform/log";
import { metrics } from "@/lib/platform/metrics";
import { processWide } from "@/lib/platform/process-wide";
import { monitoringSettingsSchema } from "./settings";

const instanceRegistry = processWide("instanceRegistry", () => {
  collectDefaultMetrics({ register: metrics().registry });
  return metrics().registry;
});

type QueueRow = { queue: string; depth: number; oldestSeconds: number; overdueSeconds: number };

/** `oldest` is since the work was accepted; `overdue` is since it should have been picked up. */
function readQueues(): Promise<QueueRow[]> {
  return prisma().$queryRaw`
    SELECT queue, depth::int,
      greatest(0, date_part('epoch', balde_now() - oldest)) AS "oldestSeconds",
      greatest(0, date_part('epoch', now() - due)) AS "overdueSeconds"
    FROM (
      SELECT 'payments', count(*), min(created_at), min(due_at) FROM payments WHERE status = 'PENDING' AND stage <> 'SENT'
      UNION ALL
      SELECT 'transfers', count(*), min(created_at), min(due_at) FROM payments WHERE status = 'PENDING' AND stage = 'SENT'
      UNION ALL
      SELECT 'trips', count(*), min(at), min(orphan_at) FROM pending_trips
      UNION ALL
      SELECT 'webhooks', count(*), min(at), min(due_at) FROM webhook_events WHERE due_at IS NOT NULL
        AND endpoint_id IN (SELECT id FROM webhook_endpoints WHERE disabled_reason IS NULL AND NOT deleted)
    ) AS queues (queue, depth, oldest, due)`;
}

/** The state of the whole fleet, read now: every instance reports the same. */
async function fleetRegistry(): Promise<Registry> {
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `balde_${name}`, help, labelNames, registers: [registry] });
  const databaseUp = gauge("database_up", "1 if this instance could read the database.");
  try {
    const bucket = await readBucket(INSTITUTION);
    const blocked = await prisma().accountGuard.count({ where: { blockedAt: { not: null } } });
    const queues = await readQueues();

    gauge("institution_bucket_tokens", "Tokens in the institution's bucket.").set(bucket?.tokens ?? 0);
    gauge("institution_bucket_capacity", "Capacity of the institution's bucket.").set(bucket?.capacity ?? 0);
    gauge("blocked_accounts", "Accounts whose breaker the provider has opened.").set(blocked);
    const depth = gauge("queue_depth", "Work that has not ended.", "queue");
    const oldest = gauge("queue_oldest_seconds", "Age of the oldest such work.", "queue");
    const overdue = gauge("queue_overdue_seconds", "How long the most delayed work has been due.", "queue");
    for (const { queue, ...row } of queues) {
      depth.set({ queue }, row.depth);
      oldest.set({ queue }, row.oldestSeconds);
      overdue.set({ queue }, row.overdueSeconds);
    }
    databaseUp.set(1);
  } catch (error) {
    // An outage is when the instance's own counters matter most, so they are still served.
    log.warn({ reason: (error as Error).message }, "fleet metrics could not be read");
  }
  return registry;
}

/** Prometheus's text format, for the bearer of BALDE_METRICS_TOKEN. Without that setting there are no metrics. */
export async function scrapeMetrics(secret: string | undefined): Promise<Response> {
  const { BALDE_METRICS_TOKEN } = readSettings(monitoringSettingsSchema);
  if (!BALDE_METRICS_TOKEN) throw new BaldeError("not_found", "Metrics are off. Set BALDE_METRICS_TOKEN.");
  if (!secret || hashSecret(secret) !== hashSecret(BALDE_METRICS_TOKEN)) throw new BaldeError("unauthorized");
  const registry = Registry.merge([instanceRegistry(), await fleetRegistry()]);
  return new Response(await registry.metrics(), { headers: { "content-type": registry.contentType } });
}
