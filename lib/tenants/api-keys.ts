import { z } from "zod";
import { type AuditTarget, reasonSchema, recordAudit } from "@/lib/audit/record-audit";
import { requireTenant } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { readClock } from "@/lib/platform/clock";
import { issueSecret } from "@/lib/platform/crypto";
import { type Database, prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { afterCursor, type Page, type PageQuery, toPage } from "@/lib/platform/paging";
import { textSchema } from "@/lib/platform/validation";
import type { ApiKey } from "@/prisma/generated/client";
import { nameSchema } from "./create-tenant";
import { findTarget } from "./target";

export const newApiKeySchema = z.strictObject({
  name: nameSchema,
  accountId: textSchema(64).nullish().meta({ description: "Binds the key to this one account." }),
  readOnly: z.boolean().optional(),
  reason: reasonSchema.optional(),
});
export type NewApiKey = z.output<typeof newApiKeySchema>;

export const issuedSchema = z.object({ id: z.string(), secret: z.string().meta({ description: "Shown only now." }) });
export type Issued = z.infer<typeof issuedSchema>;

export const apiKeySchema = z.object({
  id: z.string(),
  name: z.string(),
  hint: z.string().meta({ description: "The secret's last characters." }),
  accountId: z.string().nullable(),
  accountName: z.string().nullable(),
  readOnly: z.boolean(),
  createdAt: z.iso.datetime(),
  lastUsedAt: z.iso.datetime().nullable(),
  expiresAt: z.iso.datetime().nullable().meta({ description: "Set on a key that was rotated." }),
});
export type ApiKeyView = z.infer<typeof apiKeySchema>;

export function apiKeyTarget({ id, name, tenantId }: ApiKey): AuditTarget {
  return { type: "api_key", id, name, tenantId };
}

/** For a caller that has checked the actor and holds a transaction, as a rotation does. */
export async function insertApiKey(
  database: Database,
  actor: Actor,
  tenantId: string,
  { name, accountId, readOnly = false, reason }: NewApiKey,
): Promise<Issued> {
  await findTarget(database, { type: "tenant", id: tenantId });
  if (accountId && !(await database.account.count({ where: { id: accountId, tenantId } }))) {
    throw new BaldeError("not_found", "accountId: this tenant has no such account", {
      field: "accountId",
      reason: "not_an_account_of_the_tenant",
    });
  }
  const { secret, secretHash, hint } = issueSecret("bk");
  const after = { name, accountId: accountId ?? null, readOnly, hint };
  const key = await database.apiKey.create({
    data: { id: newId("key"), tenantId, secretHash, createdAt: await readClock(database), ...after },
  });
  await recordAudit(database, actor, { action: "api_key.create", target: apiKeyTarget(key), reason, after });
  return { id: key.id, secret };
}

export async function createApiKey(actor: Actor, tenantId: string, input: NewApiKey): Promise<Issued> {
  requireTenant(actor, tenantId, "write");
  return prisma().$transaction((database) => insertApiKey(database, actor, tenantId, input));
}

/** Holds from the next request. Revoking twice is harmless. */
export async function revokeApiKey(
  actor: Actor,
  tenantId: string,
  id: string,
  reason?: string,
): Promise<{ id: string }> {
  requireTenant(actor, tenantId, "write");
  await prisma().$transaction(async (database) => {
    const key = await database.apiKey.findUnique({ where: { id, tenantId } });
    if (!key) throw new BaldeError("not_found", "There is no such API key.");
    const revokedAt = await readClock(database);
    const { count } = await database.apiKey.updateMany({ where: { id, revokedAt: null }, data: { revokedAt } });
    if (count === 0) return;
    await recordAudit(database, actor, {
      action: "api_key.revoke",
      target: apiKeyTarget(key),
      reason,
      before: { revoked: false },
      after: { revoked: true },
    });
  });
  return { id };
}

/** The keys that still work. */
export async function listApiKeys(
  actor: Actor,
  tenantId: string,
  { limit, cursor }: PageQuery,
): Promise<Page<ApiKeyView>> {
  requireTenant(actor, tenantId, "read");
  await findTarget(prisma(), { type: "tenant", id: tenantId });
  const keys = await prisma().apiKey.findMany({
    where: {
      tenantId,
      revokedAt: null,
      OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }],
      ...afterCursor("createdAt", cursor),
    },
    include: { account: { select: { name: true } } },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  return toPage(
    keys,
    limit,
    (key) => ({ at: key.createdAt, id: key.id }),
    (key) => ({
      id: key.id,
      name: key.name,
      hint: key.hint,
      accountId: key.accountId,
      accountName: key.account?.name ?? null,
      readOnly: key.readOnly,
      createdAt: key.createdAt.toISOString(),
      lastUsedAt: key.lastUsedAt?.toISOString() ?? null,
      expiresAt: key.expiresAt?.toISOString() ?? null,
    }),
  );
}
