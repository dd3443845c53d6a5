import { z } from "zod";
import type { Integrator } from "@/lib/auth/actor";
import { readClock } from "@/lib/platform/clock";
import { prisma } from "@/lib/platform/database";
import {
  checkUrl,
  descriptionSchema,
  type Endpoint,
  eventFilterSchema,
  presentEndpoint,
  reachEndpoint,
  urlSchema,
} from "./endpoint";

export const updateEndpointSchema = z
  .strictObject({
    url: urlSchema,
    events: eventFilterSchema,
    description: descriptionSchema.nullable(),
    enabled: z.boolean().meta({ description: "Enabling sends the events that were kept meanwhile." }),
  })
  .partial();

export async function updateEndpoint(
  actor: Integrator,
  id: string,
  { events, description, enabled, ...input }: z.output<typeof updateEndpointSchema>,
): Promise<Endpoint> {
  const before = await reachEndpoint(actor, id, "write");
  const url = input.url === undefined ? undefined : await checkUrl(input.url);
  const isEnabling = enabled === true && before.disabledReason !== null;
  const isDisabling = enabled === false && before.disabledReason === null;
  const startsAfresh = isEnabling || (url !== undefined && url !== before.url);
  const row = await prisma().webhookEndpoint.update({
    where: { id },
    data: {
      url,
      events,
      description: description === "" ? null : description,
      ...(startsAfresh && { failingSince: null }),
      ...(isEnabling && { disabledReason: null, disabledAt: null }),
      ...(isDisabling && { disabledReason: "PAUSED", disabledAt: await readClock() }),
    },
  });
  // Whoever has just mended an endpoint should not wait hours for the next retry.
  if (startsAfresh) {
    await prisma().$executeRaw`
      UPDATE webhook_events SET due_at = now(), failure_count = 0
      WHERE endpoint_id = ${id} AND due_at > now() AND lease_id IS NULL`;
  }
  return presentEndpoint(row);
}
