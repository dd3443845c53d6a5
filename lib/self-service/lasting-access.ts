import { requireTenant } from "@/lib/auth/access";
import type { Integrator } from "@/lib/auth/actor";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";

/**
 * For whatever makes a credential or redirects events, which must never be stronger than its maker: so not for a key that is bound,
 * read-only, or in the overlap after its rotation, when it could leave behind something that outlives it.
 */
export async function requireLastingAccess(actor: Integrator): Promise<void> {
  requireTenant(actor, actor.tenantId, "write");
  if (await prisma().apiKey.count({ where: { id: actor.id, expiresAt: { not: null } } })) {
    throw new BaldeError(
      "forbidden",
      "This API key was rotated. Use its replacement to change keys, invitations or webhooks.",
    );
  }
}
