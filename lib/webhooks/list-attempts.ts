import { z } from "zod";
import type { Integrator } from "@/lib/auth/actor";
import { prisma } from "@/lib/platform/database";
import { afterCursor, type Page, pageQuerySchema, toPage } from "@/lib/platform/paging";
import type { WebhookAttempt } from "@/prisma/generated/client";
import { reachEndpoint } from "./endpoint";
import { SENT_EVENT_TYPES, type SentEventType } from "./event-types";
import { ATTEMPT_ERRORS, type AttemptError, isDelivered } from "./outcome";

export const attemptSchema = z
  .object({
    id: z.string(),
    eventId: z.string(),
    eventType: z.enum(SENT_EVENT_TYPES),
    at: z.iso.datetime(),
    delivered: z.boolean(),
    statusCode: z.int().nullable(),
    error: z.enum(ATTEMPT_ERRORS).nullable().meta({ description: "Why no answer came." }),
    durationMs: z.int(),
    response: z.string().meta({ description: "The first 1,024 bytes of the answer's body." }),
  })
  .meta({ id: "WebhookAttempt" });
export type LoggedAttempt = z.output<typeof attemptSchema>;

function presentAttempt(row: WebhookAttempt): LoggedAttempt {
  return {
    id: row.id,
    eventId: row.eventId,
    eventType: row.eventType as SentEventType,
    at: row.at.toISOString(),
    delivered: isDelivered(row),
    statusCode: row.statusCode,
    error: row.error as AttemptError | null,
    durationMs: row.durationMs,
    response: row.response,
  };
}

export const attemptsQuerySchema = pageQuerySchema.extend({ eventId: z.string().max(64).optional() });

export async function listAttempts(
  actor: Integrator,
  endpointId: string,
  { limit, cursor, eventId }: z.output<typeof attemptsQuerySchema>,
): Promise<Page<LoggedAttempt>> {
  await reachEndpoint(actor, endpointId, "read");
  const rows = await prisma().webhookAttempt.findMany({
    where: { endpointId, eventId, ...afterCursor("at", cursor) },
    orderBy: [{ at: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  return toPage(rows, limit, (row) => row, presentAttempt);
}
