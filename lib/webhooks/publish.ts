import type { Sql } from "@/lib/platform/database";
import { newId } from "@/lib/platform/ids";
import type { EventType, SentEventType } from "./event-types";
import { laneOf } from "./lanes";

/** `at` is the fleet's clock, in epoch milliseconds. */
export type WebhookEvent = { tenantId: string; type: EventType; at: number; data: object };

// The events are parsed only if one of their tenants has an endpoint.
const PUBLISH = {
  name: "publish-webhook-events",
  text: `
    INSERT INTO webhook_events (endpoint_id, id, type, lane, at, body, due_at)
    SELECT endpoint.id, event.id, event.type, event.lane, from_epoch_ms(event.at), event.body::text, now()
    FROM json_to_recordset($2::text::json)
      AS event ("tenantId" text, id text, type text, lane smallint, at float8, body json)
    JOIN webhook_endpoints endpoint ON endpoint.tenant_id = event."tenantId" AND NOT endpoint.deleted
      AND (cardinality(endpoint.events) = 0 OR event.type = ANY (endpoint.events))
    WHERE EXISTS (SELECT FROM webhook_endpoints WHERE tenant_id = ANY ($1::text[]) AND NOT deleted)`,
};

export function eventBody(type: SentEventType, at: number, data: object): object {
  return { type, timestamp: new Date(at).toISOString(), data };
}

/**
 * Stores each event for its tenant's subscribed endpoints, in the caller's transaction. It is one insert that waits for
 * no lock, sent before this returns, so it can go in the middle of a pipelined transaction.
 */
export function publishEvents(sql: Sql, events: WebhookEvent[]): Promise<unknown> {
  if (events.length === 0) return Promise.resolve();
  const rows = events.map(({ tenantId, type, at, data }) => ({
    tenantId,
    id: newId("evt"),
    type,
    lane: laneOf(type),
    at,
    body: eventBody(type, at, data),
  }));
  return sql(PUBLISH, [[...new Set(events.map((event) => event.tenantId))], JSON.stringify(rows)]);
}
