import { z } from "zod";
import { reasonSchema, recordAudit } from "@/lib/audit/record-audit";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { hashPassword, passwordSchema } from "@/lib/auth/password";
import { type Database, prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import type { User } from "@/prisma/generated/client";
import type { OperatorRole } from "@/prisma/generated/enums";
import { nameSchema } from "./create-tenant";
import { lockTarget } from "./target";
import { userTarget } from "./users";

export const userChangeSchema = z
  .strictObject({
    name: nameSchema,
    password: passwordSchema.meta({ description: "Replaces a forgotten password, and ends the user's sessions." }),
    totpRequired: z.boolean(),
    resetTotp: z.boolean().meta({ description: "Removes a lost second factor, and ends the user's sessions." }),
    reason: reasonSchema,
  })
  .partial();

type UserChange = z.output<typeof userChangeSchema> & { role?: OperatorRole };
type HashedChange = Omit<UserChange, "password"> & { passwordHash?: string };

/** Hashing is slow, so it is done before any lock is taken. */
export async function withPasswordHash({ password, ...change }: UserChange): Promise<HashedChange> {
  return { ...change, passwordHash: password && (await hashPassword(password)) };
}

function audited({ name, role, totpRequired, totpSecret }: User): object {
  return { name, role, totpRequired, totpEnrolled: totpSecret !== null };
}

export async function changeUser(
  database: Database,
  actor: Actor,
  user: User,
  { resetTotp, reason, ...fields }: HashedChange,
): Promise<void> {
  const data = resetTotp ? { ...fields, totpSecret: null, totpLastStep: null } : fields;
  const changed = await database.user.update({ where: { id: user.id }, data });
  if (resetTotp) await database.session.deleteMany({ where: { userId: user.id } });
  const target = userTarget(user);
  await recordAudit(database, actor, {
    action: `${target.type}.update`,
    target,
    reason,
    before: audited(user),
    after: { ...audited(changed), passwordReplaced: fields.passwordHash ? true : undefined },
  });
}

/** How a tenant's user who is locked out gets back in. */
export async function updateUser(
  actor: Actor,
  tenantId: string,
  id: string,
  input: z.output<typeof userChangeSchema>,
): Promise<{ id: string }> {
  requireOperator(actor, "admin");
  const change = await withPasswordHash(input);
  await prisma().$transaction(async (database) => {
    await lockTarget(database, { type: "tenant", id: tenantId });
    const user = await database.user.findUnique({ where: { id, tenantId } });
    if (!user) throw new BaldeError("not_found", "There is no such user.");
    await changeUser(database, actor, user, change);
  });
  return { id };
}
