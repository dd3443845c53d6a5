import * as lookup from "@/app/v1/accounts/[accountId]/pix/key/[...pixKey]/route";
import { prisma } from "@/lib/platform/database";
import { call } from "../support/admin";
import { integrator, subscriber } from "../webhooks/subscriber";

let keysAsked = 0;

/** Looks up a key that nobody has asked about. The sandbox finds it unless the prefix is "missing". */
export const lookUp = ({ accountId, key }, prefix = "someone") =>
  call(lookup.GET, { token: key, params: { accountId, pixKey: [`${prefix}${keysAsked++}@example.com`] } });

/** Subscribes the tenant to one type of event. Returns a reader of the `data` queued for it since, oldest first. */
export async function listenTo(tenantId: string, type: string) {
  const { id } = await subscriber({ actor: integrator(tenantId), events: [type] });
  return async () => {
    const events = await prisma().webhookEvent.findMany({ where: { endpointId: id }, orderBy: { id: "asc" } });
    return events.map(({ body }) => JSON.parse(body).data);
  };
}
