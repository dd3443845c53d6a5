import { requireTenant } from "@/lib/auth/access";
import type { Integrator } from "@/lib/auth/actor";
import { hashPassword } from "@/lib/auth/password";
import { hashSecret } from "@/lib/platform/crypto";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { findTarget } from "@/lib/tenants/target";
import { insertUser } from "@/lib/tenants/users";
import { findInviters } from "./invitations";

export type OpenInvitation = { id: string; email: string; tenantName: string; inviter: Integrator };

/** Null for a link that was never made, was used or withdrawn, has expired, or whose inviter is gone. */
export async function findInvitation(secret: string): Promise<OpenInvitation | null> {
  const invitation = await prisma().invitation.findUnique({
    where: { secretHash: hashSecret(secret), expiresAt: { gt: new Date() } },
  });
  if (!invitation) return null;
  const { id, email, tenantId, inviterId } = invitation;
  const inviter = (await findInviters(prisma(), tenantId)).find((candidate) => candidate.id === inviterId);
  if (!inviter) return null;
  const { name: tenantName, status: tenantStatus } = await findTarget(prisma(), { type: "tenant", id: tenantId });
  const access = { tenantId, tenantStatus, accountId: null, readOnly: false };
  return { id, email, tenantName, inviter: { kind: "integrator", ...inviter, ...access } };
}

function deadInvitation(): BaldeError {
  return new BaldeError("not_found", "This invitation no longer works.", { reason: "invitation_dead" });
}

/** The new user is added in the inviter's name, and so only while the inviter could add one. */
export async function acceptInvitation(input: { secret: string; name: string; password: string }): Promise<void> {
  const invitation = await findInvitation(input.secret);
  if (!invitation) throw deadInvitation();
  const { id, email, inviter } = invitation;
  const { tenantId } = inviter;
  requireTenant(inviter, tenantId, "write");
  const passwordHash = await hashPassword(input.password);
  await prisma().$transaction(async (database) => {
    if ((await database.invitation.deleteMany({ where: { id } })).count === 0) throw deadInvitation();
    // Otherwise a user who must have a second factor could invite themselves back without one.
    const totpRequired = (await database.user.count({ where: { tenantId, totpRequired: true } })) > 0;
    await insertUser(database, inviter, { tenantId, email, name: input.name, passwordHash, totpRequired });
  });
}
