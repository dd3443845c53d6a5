import type { Integrator } from "@/lib/auth/actor";
import { prisma } from "@/lib/platform/database";
import { overlapEnd, type Rotation } from "@/lib/self-service/rotation";
import { type EndpointWithSecret, reachEndpoint } from "./endpoint";
import { getEndpoint } from "./list-endpoints";
import { issueWebhookSecret } from "./secrets";

/** During the overlap each request carries two signatures. A secret from an earlier rotation stops signing at once. */
export async function rotateSecret(actor: Integrator, id: string, rotation: Rotation): Promise<EndpointWithSecret> {
  await reachEndpoint(actor, id, "write");
  const { secret, sealedSecret } = issueWebhookSecret();
  await prisma().$executeRaw`
    UPDATE webhook_endpoints SET sealed_secret = ${sealedSecret}, sealed_previous_secret = sealed_secret,
      previous_secret_expires_at = ${overlapEnd(rotation)}
    WHERE id = ${id}`;
  return { ...(await getEndpoint(actor, id)), secret };
}
