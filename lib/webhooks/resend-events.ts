import { z } from "zod";
import type { Integrator } from "@/lib/auth/actor";
import { prisma } from "@/lib/platform/database";
import { timeSchema } from "@/lib/platform/validation";
import { Prisma } from "@/prisma/generated/client";
import { reachEnabledEndpoint } from "./endpoint";
import { getEvent, type SentEvent } from "./list-events";

const BATCH_SIZE = 5000;

/** The event keeps its id and body, and starts its retries over. One that is being sent right now is left alone. */
const SEND_AGAIN = Prisma.sql`
  UPDATE webhook_events SET status = 'PENDING', due_at = now(), failure_count = 0 WHERE lease_id IS NULL`;

export async function resendEvent(actor: Integrator, endpointId: string, eventId: string): Promise<SentEvent> {
  await reachEnabledEndpoint(actor, endpointId);
  const { id } = await getEvent(actor, endpointId, eventId);
  await prisma().$executeRaw`${SEND_AGAIN} AND endpoint_id = ${endpointId} AND id = ${id}`;
  return getEvent(actor, endpointId, id);
}

export const resendSchema = z.strictObject({
  since: timeSchema.meta({ description: "Events from this time on.", examples: ["2030-01-31T12:00:00Z"] }),
  onlyUndelivered: z.boolean().default(false).meta({ description: "Leaves out what the endpoint has accepted." }),
});

/** Works in batches, so that no transaction grows with the history. */
export async function resendEvents(
  actor: Integrator,
  endpointId: string,
  { since, onlyUndelivered }: z.output<typeof resendSchema>,
): Promise<{ count: number }> {
  await reachEnabledEndpoint(actor, endpointId);
  let count = 0;
  let before = Prisma.empty;
  // Newest first, so that events published meanwhile cannot keep this going.
  for (;;) {
    const batch = await prisma().$queryRaw<{ at: Date; id: string }[]>`
      SELECT at, id FROM webhook_events
      WHERE endpoint_id = ${endpointId} AND at >= ${since} AND NOT (${onlyUndelivered} AND status = 'DELIVERED') ${before}
      ORDER BY at DESC, id DESC LIMIT ${BATCH_SIZE}`;
    const oldest = batch.at(-1);
    if (!oldest) return { count };
    const ids = batch.map((event) => event.id);
    count += await prisma().$executeRaw`${SEND_AGAIN} AND id = ANY (${ids}) AND (endpoint_id = ${endpointId}) IS TRUE`;
    before = Prisma.sql`AND (at, id) < (${oldest.at}, ${oldest.id})`;
  }
}
