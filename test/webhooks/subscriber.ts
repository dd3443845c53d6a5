import { onTestFinished } from "vitest";
import { prisma, sqlIn } from "@/lib/platform/database";
import { newId } from "@/lib/platform/ids";
import { createEndpoint } from "@/lib/webhooks/create-endpoint";
import { listAttempts } from "@/lib/webhooks/list-attempts";
import { listEvents } from "@/lib/webhooks/list-events";
import { publishEvents } from "@/lib/webhooks/publish";
import { RECEIVER_ENV, startReceiver } from "@/test/support/receiver";

Object.assign(process.env, RECEIVER_ENV);

export function integrator(tenantId = newId("ten")) {
  const standing = { tenantStatus: "ACTIVE", accountId: null, readOnly: false };
  return { kind: "integrator", id: "key_1", name: "test", tenantId, ...standing } as const;
}

/** An endpoint with its own receiver, by default of a new tenant. It is deleted when the test ends. */
export async function subscriber({ actor = integrator(), events = [] } = {}) {
  const receiver = await startReceiver();
  const { id, secret } = await createEndpoint(actor, { url: receiver.url, events });
  receiver.secret = secret;
  onTestFinished(async () => {
    await prisma().webhookEndpoint.updateMany({ where: { id }, data: { deleted: true } });
    await receiver.close();
  });
  return {
    id,
    actor,
    receiver,
    publish(type, { count = 1, at = Date.now(), database = prisma() } = {}) {
      const events = Array.from({ length: count }, (_, n) => ({ tenantId: actor.tenantId, type, at, data: { n } }));
      return publishEvents(sqlIn(database), events);
    },
    stored: async (query = {}) => (await listEvents(actor, id, { limit: 500, ...query })).items,
    attempts: async () => (await listAttempts(actor, id, { limit: 500 })).items,
  };
}
