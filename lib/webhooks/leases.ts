import { gatewaySql } from "@/lib/platform/gateway-pool";
import { newId } from "@/lib/platform/ids";
import type { Queue, Turn } from "./take-turns";

/** An event whose instance stops renewing its lease is due again this much later, for any instance. */
const LEASE_SECONDS = 4;

export type WaitingQueue = Queue & { url: string; sealedSecrets: string[]; isFailing: boolean };

export type Lease = {
  queue: WaitingQueue;
  leaseId: string;
  eventId: string;
  type: string;
  body: string;
  failureCount: number;
  /** The fleet's clock, in epoch milliseconds. */
  at: number;
};

// Hops from queue to queue along the index: one probe for each, however long their backlogs.
const FIND_WAITING = {
  name: "find-waiting-webhook-queues",
  text: `
    WITH RECURSIVE head AS (
      (SELECT endpoint_id, lane, due_at FROM webhook_events WHERE due_at IS NOT NULL
        ORDER BY endpoint_id, lane, due_at LIMIT 1)
      UNION ALL
      SELECT following.* FROM head, LATERAL (
        SELECT endpoint_id, lane, due_at FROM webhook_events
        WHERE due_at IS NOT NULL AND (endpoint_id, lane) > (head.endpoint_id, head.lane)
        ORDER BY endpoint_id, lane, due_at LIMIT 1) following)
    SELECT endpoint.*, head.lane FROM head, LATERAL (
      SELECT id AS "endpointId", tenant_id AS "tenantId", url,
        array_remove(
          ARRAY[sealed_secret, CASE WHEN previous_secret_expires_at > now() THEN sealed_previous_secret END], NULL
        ) AS "sealedSecrets",
        (failing_since < now() - interval '1 minute') IS TRUE AS "isFailing"
      FROM webhook_endpoints WHERE id = head.endpoint_id AND disabled_reason IS NULL AND NOT deleted LIMIT 1) endpoint
    WHERE head.due_at <= now()`,
};

export function findWaitingQueues(): Promise<WaitingQueue[]> {
  return gatewaySql(FIND_WAITING);
}

// Rows are found again by ctid: by key, a plan made while the table was small may scan an endpoint's whole history.
const TAKE = {
  name: "lease-webhook-events",
  text: `
    UPDATE webhook_events SET lease_id = $4, due_at = now() + interval '${LEASE_SECONDS} seconds'
    WHERE ctid = ANY (ARRAY(
      SELECT due.ctid FROM unnest($1::text[], $2::smallint[], $3::int[]) AS turn (endpoint_id, lane, count), LATERAL (
        SELECT ctid FROM webhook_events WHERE endpoint_id = turn.endpoint_id AND lane = turn.lane AND due_at <= now()
        ORDER BY due_at LIMIT turn.count FOR NO KEY UPDATE SKIP LOCKED) due))
    RETURNING endpoint_id AS "endpointId", lane, id AS "eventId", type, body, failure_count AS "failureCount",
      (SELECT epoch_ms(balde_now())) AS at`,
};

type Taken = Omit<Lease, "queue" | "leaseId"> & { endpointId: string; lane: number };

/** The leases of each turn, oldest event first. */
export async function takeLeases(turns: Turn<WaitingQueue>[]): Promise<Lease[][]> {
  if (turns.length === 0) return [];
  const leaseId = newId("lease");
  const taken = await gatewaySql<Taken>(TAKE, [
    turns.map((turn) => turn.queue.endpointId),
    turns.map((turn) => turn.queue.lane),
    turns.map((turn) => turn.count),
    leaseId,
  ]);
  taken.sort((one, other) => (one.eventId < other.eventId ? -1 : 1));
  return turns.map(({ queue }) =>
    taken
      .filter((event) => event.endpointId === queue.endpointId && event.lane === queue.lane)
      .map((event) => ({ queue, leaseId, ...event })),
  );
}

// ANY and IS TRUE leave the planner only the primary key, even if it believes that the table is empty.
const RENEW = {
  name: "renew-webhook-leases",
  text: `
    UPDATE webhook_events event SET due_at = now() + interval '${LEASE_SECONDS} seconds'
    FROM unnest($1::text[], $2::text[], $3::text[]) AS held (endpoint_id, id, lease_id)
    WHERE event.id = ANY ($2)
      AND (event.id = held.id AND event.endpoint_id = held.endpoint_id AND event.lease_id = held.lease_id) IS TRUE`,
};

export async function renewLeases(leases: Lease[]): Promise<void> {
  if (leases.length === 0) return;
  await gatewaySql(RENEW, [
    leases.map((lease) => lease.queue.endpointId),
    leases.map((lease) => lease.eventId),
    leases.map((lease) => lease.leaseId),
  ]);
}
