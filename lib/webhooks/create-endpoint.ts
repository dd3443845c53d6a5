import { z } from "zod";
import type { Integrator } from "@/lib/auth/actor";
import { readClock } from "@/lib/platform/clock";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { requireLastingAccess } from "@/lib/self-service/lasting-access";
import {
  checkUrl,
  descriptionSchema,
  type EndpointWithSecret,
  eventFilterSchema,
  presentEndpoint,
  urlSchema,
} from "./endpoint";
import { issueWebhookSecret } from "./secrets";

export const MAX_ENDPOINTS = 50;

export const createEndpointSchema = z.strictObject({
  url: urlSchema,
  events: eventFilterSchema.optional(),
  description: descriptionSchema.optional(),
});

export async function createEndpoint(
  actor: Integrator,
  { events = [], description, ...input }: z.output<typeof createEndpointSchema>,
): Promise<EndpointWithSecret> {
  const { tenantId } = actor;
  await requireLastingAccess(actor);
  const url = await checkUrl(input.url);
  const { secret, sealedSecret } = issueWebhookSecret();
  const row = await prisma().$transaction(async (database) => {
    await database.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`webhooks:${tenantId}`}, 0))`;
    if ((await database.webhookEndpoint.count({ where: { tenantId, deleted: false } })) >= MAX_ENDPOINTS) {
      throw new BaldeError("conflict", `A tenant may have ${MAX_ENDPOINTS} webhook endpoints. Delete one first.`, {
        reason: "too_many_webhooks",
        limit: MAX_ENDPOINTS,
      });
    }
    const createdAt = await readClock(database);
    return database.webhookEndpoint.create({
      data: { id: newId("wh"), tenantId, url, description: description || null, events, sealedSecret, createdAt },
    });
  });
  return { ...presentEndpoint(row), secret };
}
