import type { z } from "zod";
import { recordAudit } from "@/lib/audit/record-audit";
import type { Integrator } from "@/lib/auth/actor";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import {
  apiKeyTarget,
  createApiKey,
  type Issued,
  insertApiKey,
  newApiKeySchema,
  revokeApiKey,
} from "@/lib/tenants/api-keys";
import { requireLastingAccess } from "./lasting-access";
import { overlapEnd, type Rotation } from "./rotation";

export const ownApiKeySchema = newApiKeySchema.omit({ reason: true });

export async function createOwnApiKey(actor: Integrator, input: z.output<typeof ownApiKeySchema>): Promise<Issued> {
  await requireLastingAccess(actor);
  return createApiKey(actor, actor.tenantId, input);
}

/** A key on its way out may end itself, but not its replacement. */
export async function revokeOwnApiKey(actor: Integrator, id: string): Promise<{ id: string }> {
  if (id !== actor.id) await requireLastingAccess(actor);
  return revokeApiKey(actor, actor.tenantId, id);
}

/** Makes a key with the same name and access. The old one works until the overlap ends, and is rotated only once. */
export async function rotateApiKey(actor: Integrator, id: string, rotation: Rotation): Promise<Issued> {
  await requireLastingAccess(actor);
  return prisma().$transaction(async (database) => {
    const key = await database.apiKey.findUnique({ where: { id, tenantId: actor.tenantId, revokedAt: null } });
    if (!key) throw new BaldeError("not_found", "There is no such API key.");
    const expiresAt = overlapEnd(rotation);
    const { count } = await database.apiKey.updateMany({ where: { id, expiresAt: null }, data: { expiresAt } });
    if (count === 0)
      throw new BaldeError("conflict", "This key was already rotated.", { reason: "key_already_rotated" });
    const { name, accountId, readOnly } = key;
    const issued = await insertApiKey(database, actor, key.tenantId, { name, accountId, readOnly });
    const after = { replacedBy: issued.id, overlapSeconds: rotation.overlapSeconds };
    await recordAudit(database, actor, { action: "api_key.rotate", target: apiKeyTarget(key), after });
    return issued;
  });
}
