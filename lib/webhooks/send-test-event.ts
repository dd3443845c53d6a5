import type { Integrator } from "@/lib/auth/actor";
import { readClock } from "@/lib/platform/clock";
import { prisma } from "@/lib/platform/database";
import { newId } from "@/lib/platform/ids";
import { reachEnabledEndpoint } from "./endpoint";
import { TEST_EVENT_TYPE as type } from "./event-types";
import { laneOf } from "./lanes";
import { presentEvent, type SentEvent } from "./list-events";
import { eventBody } from "./publish";

/** It travels as any other event does: signed, logged and retried. */
export async function sendTestEvent(actor: Integrator, endpointId: string): Promise<SentEvent> {
  await reachEnabledEndpoint(actor, endpointId);
  const at = await readClock();
  const body = JSON.stringify(eventBody(type, at.getTime(), { endpointId }));
  const data = { endpointId, id: newId("evt"), type, lane: laneOf(type), at, body, dueAt: new Date() };
  return presentEvent(await prisma().webhookEvent.create({ data }));
}
