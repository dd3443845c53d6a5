import { z } from "zod";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { hashPassword, passwordSchema } from "@/lib/auth/password";
import { type Database, prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import type { Page, PageQuery } from "@/lib/platform/paging";
import { changeUser, userChangeSchema, withPasswordHash } from "@/lib/tenants/update-user";
import { deleteUser, insertUser, newUserSchema, pageOfUsers, type UserView } from "@/lib/tenants/users";
import type { User } from "@/prisma/generated/client";
import { OperatorRole } from "@/prisma/generated/enums";

const roleSchema = z.enum(OperatorRole);

export const newOperatorSchema = newUserSchema.extend({
  password: passwordSchema.optional().meta({ description: "Leave it out for someone who uses single sign-on." }),
  role: roleSchema,
  totpRequired: z.boolean().optional(),
});

export const operatorChangeSchema = userChangeSchema.extend({ role: roleSchema.optional() });

export async function createOperator(
  actor: Actor,
  { password, ...operator }: z.output<typeof newOperatorSchema>,
): Promise<{ id: string }> {
  requireOperator(actor, "admin");
  const passwordHash = password ? await hashPassword(password) : null;
  return prisma().$transaction((database) => insertUser(database, actor, { ...operator, passwordHash }));
}

export async function findOperator(database: Database, id: string): Promise<User> {
  const operator = await database.user.findUnique({ where: { id, tenantId: null } });
  if (!operator) throw new BaldeError("not_found", "There is no such operator.");
  return operator;
}

/** One change to the staff at a time, or two admins could each remove the other. */
async function lockOperator(database: Database, id: string): Promise<User> {
  await database.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('balde:operators'))`;
  return findOperator(database, id);
}

async function requireAnotherAdmin(database: Database, operator: User): Promise<void> {
  if (operator.role !== "admin" || (await database.user.count({ where: { role: "admin" } })) > 1) return;
  throw new BaldeError("conflict", "This is the last admin. Make someone else an admin first.", {
    reason: "last_admin",
  });
}

export async function updateOperator(
  actor: Actor,
  id: string,
  input: z.output<typeof operatorChangeSchema>,
): Promise<{ id: string }> {
  requireOperator(actor, "admin");
  const change = await withPasswordHash(input);
  await prisma().$transaction(async (database) => {
    const operator = await lockOperator(database, id);
    if (input.role && input.role !== "admin") await requireAnotherAdmin(database, operator);
    await changeUser(database, actor, operator, change);
  });
  return { id };
}

export async function removeOperator(actor: Actor, id: string, reason?: string): Promise<{ id: string }> {
  requireOperator(actor, "admin");
  await prisma().$transaction(async (database) => {
    const operator = await lockOperator(database, id);
    await requireAnotherAdmin(database, operator);
    await deleteUser(database, actor, operator, reason);
  });
  return { id };
}

export async function listOperators(actor: Actor, query: PageQuery): Promise<Page<UserView>> {
  requireOperator(actor, "viewer");
  return pageOfUsers(null, query);
}
