import { z } from "zod";
import { reasonSchema, recordAudit } from "@/lib/audit/record-audit";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { prisma } from "@/lib/platform/database";
import { Acceptance } from "@/prisma/generated/enums";
import { nameSchema } from "./create-tenant";
import { lockTarget, type Target, updateTarget } from "./target";

export const tenantChangeSchema = z.strictObject({ name: nameSchema, reason: reasonSchema }).partial();

/** The document is not among them: the account's history and its bucket belong to that payer. */
export const accountChangeSchema = tenantChangeSchema.extend({ acceptance: z.enum(Acceptance).optional() });

export async function editTarget(
  actor: Actor,
  wanted: Target,
  { reason, ...change }: z.output<typeof accountChangeSchema>,
): Promise<{ id: string }> {
  requireOperator(actor, "admin");
  await prisma().$transaction(async (database) => {
    const target = await lockTarget(database, wanted);
    const before = { name: target.name, acceptance: target.acceptance };
    const after = { name: change.name ?? before.name, acceptance: change.acceptance ?? before.acceptance };
    await updateTarget(database, target, after);
    await recordAudit(database, actor, { action: `${target.type}.update`, target, reason, before, after });
  });
  return { id: wanted.id };
}
