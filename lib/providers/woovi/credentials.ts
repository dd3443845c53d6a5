import { z } from "zod";
import { reasonSchema, recordAudit } from "@/lib/audit/record-audit";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { readClock } from "@/lib/platform/clock";
import { keyedHash, seal } from "@/lib/platform/crypto";
import { type Database, prisma } from "@/lib/platform/database";
import { textSchema } from "@/lib/platform/validation";
import { findTarget, lockTarget } from "@/lib/tenants/target";
import { APP_ID_PURPOSE } from "./api";

export const wooviCredentialsChangeSchema = z.strictObject({
  appId: textSchema(1000)
    .regex(/^[!-~]+$/, { error: "must be the bare AppID, with no spaces and no Bearer" })
    .nullable()
    .meta({ description: "The account's AppID at Woovi, or null to remove it.", examples: ["QXBwSUQ="] }),
  reason: reasonSchema,
});

export const wooviCredentialsSchema = z.object({
  fingerprint: z
    .string()
    .nullable()
    .meta({ description: "Tells one AppID from another. Null if the account has none.", examples: ["hT4wZ1qK"] }),
  updatedAt: z.iso.datetime().nullable(),
});
type WooviCredentials = z.infer<typeof wooviCredentialsSchema>;

async function readStored(database: Database, accountId: string): Promise<WooviCredentials> {
  const stored = await database.wooviCredential.findUnique({ where: { accountId } });
  return { fingerprint: stored?.fingerprint ?? null, updatedAt: stored?.updatedAt.toISOString() ?? null };
}

export async function readWooviCredentials(actor: Actor, accountId: string): Promise<WooviCredentials> {
  requireOperator(actor, "viewer");
  await findTarget(prisma(), { type: "account", id: accountId });
  return readStored(prisma(), accountId);
}

export async function setWooviCredentials(
  actor: Actor,
  accountId: string,
  { appId, reason }: z.infer<typeof wooviCredentialsChangeSchema>,
): Promise<WooviCredentials> {
  requireOperator(actor, "admin");
  return prisma().$transaction(async (database) => {
    const target = await lockTarget(database, { type: "account", id: accountId });
    const before = await readStored(database, accountId);
    await database.wooviCredential.deleteMany({ where: { accountId } });
    if (appId) {
      const [sealedAppId, fingerprint] = [seal(APP_ID_PURPOSE, appId), keyedHash(APP_ID_PURPOSE, appId).slice(0, 8)];
      const updatedAt = await readClock(database);
      await database.wooviCredential.create({ data: { accountId, sealedAppId, fingerprint, updatedAt } });
    }
    const after = await readStored(database, accountId);
    await recordAudit(database, actor, { action: "account.set_credentials", target, reason, before, after });
    return after;
  });
}
