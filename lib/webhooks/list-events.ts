import { z } from "zod";
import type { Integrator } from "@/lib/auth/actor";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { looksLikeId } from "@/lib/platform/ids";
import { type Page, pageQuerySchema, toPage } from "@/lib/platform/paging";
import { Prisma, type WebhookEvent } from "@/prisma/generated/client";
import { WebhookEventStatus } from "@/prisma/generated/enums";
import { reachEndpoint } from "./endpoint";
import { SENT_EVENT_TYPES, type SentEventType } from "./event-types";

export const sentEventSchema = z
  .object({
    id: z.string().meta({ description: "The webhook-id header." }),
    type: z.enum(SENT_EVENT_TYPES),
    at: z.iso.datetime(),
    status: z.enum(WebhookEventStatus).meta({ description: "FAILED: every retry was used. It can be sent again." }),
    attemptCount: z.int(),
    nextAttemptAt: z.iso.datetime().nullable().meta({ description: "Null unless it is waiting to be sent." }),
    body: z.record(z.string(), z.unknown()).meta({ description: "What the endpoint receives." }),
  })
  .meta({ id: "WebhookEvent" });
export type SentEvent = z.output<typeof sentEventSchema>;

type EventRow = Omit<WebhookEvent, "endpointId" | "lane" | "failureCount">;

export function presentEvent(row: EventRow): SentEvent {
  return {
    id: row.id,
    type: row.type as SentEventType,
    at: row.at.toISOString(),
    status: row.status,
    attemptCount: row.attemptCount,
    nextAttemptAt: row.dueAt && !row.leaseId ? row.dueAt.toISOString() : null,
    body: JSON.parse(row.body),
  };
}

export const eventsQuerySchema = pageQuerySchema.extend({
  status: z.enum(WebhookEventStatus).optional(),
  type: z.enum(SENT_EVENT_TYPES).optional(),
});

export async function listEvents(
  actor: Integrator,
  endpointId: string,
  { limit, cursor, status, type }: z.output<typeof eventsQuerySchema>,
): Promise<Page<SentEvent>> {
  await reachEndpoint(actor, endpointId, "read");
  // In SQL, because Prisma casts an enum in a way that hides the indexes of pending and failed events.
  const conditions = [
    Prisma.sql`endpoint_id = ${endpointId}`,
    type && Prisma.sql`type = ${type}`,
    status &&
      (status === "PENDING" ? Prisma.sql`due_at IS NOT NULL` : Prisma.sql`status = ${status}::webhook_event_status`),
    cursor && Prisma.sql`(at, id) < (${cursor.at}, ${cursor.id})`,
  ].filter((condition) => condition !== undefined);
  const rows = await prisma().$queryRaw<EventRow[]>`
    SELECT id, type, at, body, status, attempt_count AS "attemptCount", due_at AS "dueAt", lease_id AS "leaseId"
    FROM webhook_events WHERE ${Prisma.join(conditions, " AND ")} ORDER BY at DESC, id DESC LIMIT ${limit + 1}`;
  return toPage(rows, limit, (row) => row, presentEvent);
}

export async function getEvent(actor: Integrator, endpointId: string, id: string): Promise<SentEvent> {
  await reachEndpoint(actor, endpointId, "read");
  const where = { id_endpointId: { endpointId, id } };
  const row = looksLikeId(id) && (await prisma().webhookEvent.findUnique({ where }));
  if (!row) throw new BaldeError("not_found", "There is no such event.");
  return presentEvent(row);
}
