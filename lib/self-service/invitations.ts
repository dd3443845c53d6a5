import { z } from "zod";
import { requireTenant } from "@/lib/auth/access";
import type { Integrator } from "@/lib/auth/actor";
import { readClock } from "@/lib/platform/clock";
import { issueSecret } from "@/lib/platform/crypto";
import { type Database, prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { afterCursor, type Page, type PageQuery, toPage } from "@/lib/platform/paging";
import { lockTarget } from "@/lib/tenants/target";
import { emailSchema } from "@/lib/tenants/users";
import type { Invitation } from "@/prisma/generated/client";
import { requireLastingAccess } from "./lasting-access";

export const INVITATION_DAYS = 7;
export const MAX_INVITATIONS = 100;

export const newInvitationSchema = z.strictObject({ email: emailSchema.meta({ examples: ["dev@example.com"] }) });

export const invitationSchema = z.object({
  id: z.string(),
  email: z.string(),
  createdAt: z.iso.datetime(),
  expiresAt: z.iso.datetime(),
});
export type InvitationView = z.output<typeof invitationSchema>;

export const issuedInvitationSchema = invitationSchema.extend({
  path: z.string().meta({ description: "The link to send, after the portal's address. Shown only now." }),
});

function presentInvitation({ id, email, createdAt, expiresAt }: Invitation): InvitationView {
  return { id, email, createdAt: createdAt.toISOString(), expiresAt: expiresAt.toISOString() };
}

/** The users and keys that can vouch for an invitation now. Removing one of them ends the links that it made. */
export async function findInviters(database: Database, tenantId: string): Promise<{ id: string; name: string }[]> {
  return database.$queryRaw`
    SELECT id, email AS name FROM users WHERE tenant_id = ${tenantId}
    UNION ALL
    SELECT id, name FROM api_keys WHERE tenant_id = ${tenantId} AND account_id IS NULL AND NOT read_only
      AND revoked_at IS NULL AND (expires_at IS NULL OR expires_at > now())`;
}

/** A filter for the tenant's invitations that still work. */
async function stillOpen(database: Database, tenantId: string): Promise<object> {
  const inviters = await findInviters(database, tenantId);
  return { tenantId, expiresAt: { gt: new Date() }, inviterId: { in: inviters.map(({ id }) => id) } };
}

/** Replaces an earlier invitation to the same address. One that is in use elsewhere is refused only on acceptance. */
export async function createInvitation(
  actor: Integrator,
  { email }: z.output<typeof newInvitationSchema>,
): Promise<z.output<typeof issuedInvitationSchema>> {
  await requireLastingAccess(actor);
  const { tenantId } = actor;
  const { secret, secretHash } = issueSecret("bi");
  const invitation = await prisma().$transaction(async (database) => {
    await lockTarget(database, { type: "tenant", id: tenantId });
    if (await database.user.count({ where: { tenantId, email } })) {
      throw new BaldeError("conflict", "email: this person is already in the team", {
        field: "email",
        reason: "already_in_team",
      });
    }
    await database.invitation.deleteMany({
      where: { tenantId, OR: [{ email }, { NOT: await stillOpen(database, tenantId) }] },
    });
    if ((await database.invitation.count({ where: { tenantId } })) >= MAX_INVITATIONS) {
      throw new BaldeError("conflict", `A tenant may have ${MAX_INVITATIONS} open invitations. Withdraw one first.`, {
        reason: "too_many_invitations",
        limit: MAX_INVITATIONS,
      });
    }
    const createdAt = await readClock(database);
    const expiresAt = new Date(Date.now() + INVITATION_DAYS * 86_400_000);
    return database.invitation.create({
      data: { id: newId("inv"), tenantId, email, secretHash, inviterId: actor.id, createdAt, expiresAt },
    });
  });
  return { ...presentInvitation(invitation), path: `/convite/${secret}` };
}

export async function listInvitations(actor: Integrator, { limit, cursor }: PageQuery): Promise<Page<InvitationView>> {
  requireTenant(actor, actor.tenantId, "read");
  const rows = await prisma().invitation.findMany({
    where: { ...(await stillOpen(prisma(), actor.tenantId)), ...afterCursor("createdAt", cursor) },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  return toPage(rows, limit, (row) => ({ at: row.createdAt, id: row.id }), presentInvitation);
}

export async function withdrawInvitation(actor: Integrator, id: string): Promise<{ id: string }> {
  requireTenant(actor, actor.tenantId, "write");
  const { count } = await prisma().invitation.deleteMany({ where: { id, tenantId: actor.tenantId } });
  if (count === 0) throw new BaldeError("not_found", "There is no such invitation.");
  return { id };
}
