import { z } from "zod";
import { reasonSchema, recordAudit } from "@/lib/audit/record-audit";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { ensurePayerBucket } from "@/lib/meter/buckets";
import { sealDocument } from "@/lib/meter/payer-document";
import { documentSchema } from "@/lib/pix/schemas";
import { readClock } from "@/lib/platform/clock";
import { prisma } from "@/lib/platform/database";
import { newId } from "@/lib/platform/ids";
import { Acceptance } from "@/prisma/generated/enums";
import { nameSchema } from "./create-tenant";
import { maskedDocument } from "./masked-document";
import { findTarget } from "./target";

export const newAccountSchema = z.strictObject({
  name: nameSchema,
  document: documentSchema,
  acceptance: z.enum(Acceptance).optional().meta({ description: "Default: ASYNC." }),
  reason: reasonSchema.optional(),
});

export async function createAccount(
  actor: Actor,
  tenantId: string,
  { name, document, acceptance = "ASYNC", reason }: z.output<typeof newAccountSchema>,
): Promise<{ id: string }> {
  requireOperator(actor, "admin");
  const id = newId("acc");
  await prisma().$transaction(async (database) => {
    await findTarget(database, { type: "tenant", id: tenantId });
    const payerId = await ensurePayerBucket(database, document);
    const createdAt = await readClock(database);
    await database.account.createMany({
      data: { id, tenantId, name, payerId, sealedDocument: sealDocument(document), acceptance, createdAt },
    });
    await recordAudit(database, actor, {
      action: "account.create",
      target: { type: "account", id, name, tenantId },
      reason,
      after: { name, document: maskedDocument(document), acceptance },
    });
  });
  return { id };
}
