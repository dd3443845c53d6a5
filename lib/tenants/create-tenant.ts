import { z } from "zod";
import { reasonSchema, recordAudit } from "@/lib/audit/record-audit";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { readClock } from "@/lib/platform/clock";
import { prisma } from "@/lib/platform/database";
import { newId } from "@/lib/platform/ids";
import { textSchema } from "@/lib/platform/validation";

export const nameSchema = textSchema(200);
export const createdSchema = z.object({ id: z.string() });

export const newTenantSchema = z.strictObject({ name: nameSchema, reason: reasonSchema.optional() });

export async function createTenant(
  actor: Actor,
  { name, reason }: z.output<typeof newTenantSchema>,
): Promise<{ id: string }> {
  requireOperator(actor, "admin");
  const id = newId("ten");
  await prisma().$transaction(async (database) => {
    await database.tenant.create({ data: { id, name, createdAt: await readClock(database) } });
    const target = { type: "tenant", id, name, tenantId: id };
    await recordAudit(database, actor, { action: "tenant.create", target, reason, after: { name } });
  });
  return { id };
}
