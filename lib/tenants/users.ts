import { z } from "zod";
import { type AuditTarget, reasonSchema, recordAudit } from "@/lib/audit/record-audit";
import { requireTenant } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { hashPassword, passwordSchema } from "@/lib/auth/password";
import { readClock } from "@/lib/platform/clock";
import { type Database, prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { log } from "@/lib/platform/log";
import { afterCursor, type Page, type PageQuery, toPage } from "@/lib/platform/paging";
import type { User } from "@/prisma/generated/client";
import { OperatorRole } from "@/prisma/generated/enums";
import { nameSchema } from "./create-tenant";
import { findTarget, lockTarget } from "./target";

export const emailSchema = z.string().trim().toLowerCase().max(254).check(z.email());

export const newUserSchema = z.strictObject({
  email: emailSchema,
  name: nameSchema,
  password: passwordSchema,
  reason: reasonSchema.optional(),
});

export const userSchema = z.object({
  id: z.string(),
  email: z.string(),
  name: z.string(),
  role: z.enum(OperatorRole).nullable().meta({ description: "Null for a tenant's user." }),
  totpEnrolled: z.boolean(),
  totpRequired: z.boolean(),
  createdAt: z.iso.datetime(),
});
export type UserView = z.infer<typeof userSchema>;

export function userTarget({ id, email, tenantId }: Pick<User, "id" | "email" | "tenantId">): AuditTarget {
  return { type: tenantId ? "user" : "operator", id, name: email, tenantId };
}

type NewUser = Pick<User, "email" | "name" | "passwordHash"> &
  Partial<Pick<User, "tenantId" | "role" | "totpRequired">> & { reason?: string };

/** For a caller that has checked the actor and holds a transaction, as accepting an invitation does. */
export async function insertUser(
  database: Database,
  actor: Actor,
  { reason, ...user }: NewUser,
): Promise<{ id: string }> {
  const data = { id: newId("usr"), createdAt: await readClock(database), ...user };
  const [created] = await database.user.createManyAndReturn({ data, skipDuplicates: true });
  if (!created) {
    // The refusal tells a tenant that the address has a user somewhere in the fleet, so it must leave a trace.
    if (actor.kind === "integrator") log.warn({ tenantId: actor.tenantId }, "invited address is in use");
    throw new BaldeError("conflict", "email: someone already signs in with this address", {
      field: "email",
      reason: "email_in_use",
    });
  }
  const target = userTarget(created);
  const { email, name, role, totpRequired } = created;
  const after = { email, name, role, totpRequired };
  await recordAudit(database, actor, { action: `${target.type}.create`, target, reason, after });
  return { id: created.id };
}

export async function createUser(
  actor: Actor,
  tenantId: string,
  { password, ...user }: z.output<typeof newUserSchema>,
): Promise<{ id: string }> {
  requireTenant(actor, tenantId, "write");
  await findTarget(prisma(), { type: "tenant", id: tenantId });
  const passwordHash = await hashPassword(password);
  return prisma().$transaction((database) => insertUser(database, actor, { ...user, tenantId, passwordHash }));
}

/** Its sessions and tokens go with it. */
export async function deleteUser(database: Database, actor: Actor, user: User, reason?: string): Promise<void> {
  await database.user.delete({ where: { id: user.id } });
  const target = userTarget(user);
  const before = { email: user.email, name: user.name, role: user.role };
  await recordAudit(database, actor, { action: `${target.type}.remove`, target, reason, before });
}

/** Only an operator can remove a tenant's last user, so that a team never locks itself out. */
export async function removeUser(actor: Actor, tenantId: string, id: string, reason?: string): Promise<{ id: string }> {
  requireTenant(actor, tenantId, "write");
  await prisma().$transaction(async (database) => {
    await lockTarget(database, { type: "tenant", id: tenantId });
    const user = await database.user.findUnique({ where: { id, tenantId } });
    if (!user) throw new BaldeError("not_found", "There is no such user.");
    if (actor.kind === "integrator" && (await database.user.count({ where: { tenantId } })) === 1) {
      throw new BaldeError("conflict", "The tenant's last user cannot be removed.", { reason: "last_user_of_tenant" });
    }
    await deleteUser(database, actor, user, reason);
  });
  return { id };
}

/** A tenant's users or, for null, the operators. The caller has checked the actor. */
export async function pageOfUsers(tenantId: string | null, { limit, cursor }: PageQuery): Promise<Page<UserView>> {
  const users = await prisma().user.findMany({
    where: { tenantId, ...afterCursor("createdAt", cursor) },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  return toPage(
    users,
    limit,
    (user) => ({ at: user.createdAt, id: user.id }),
    ({ id, email, name, role, totpSecret, totpRequired, createdAt }) => ({
      id,
      email,
      name,
      role,
      totpEnrolled: totpSecret !== null,
      totpRequired,
      createdAt: createdAt.toISOString(),
    }),
  );
}

export async function listUsers(actor: Actor, tenantId: string, query: PageQuery): Promise<Page<UserView>> {
  requireTenant(actor, tenantId, "read");
  await findTarget(prisma(), { type: "tenant", id: tenantId });
  return pageOfUsers(tenantId, query);
}
