import { z } from "zod";
import { reasonSchema, recordAudit } from "@/lib/audit/record-audit";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { readClock } from "@/lib/platform/clock";
import { issueSecret } from "@/lib/platform/crypto";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { afterCursor, type Page, type PageQuery, toPage } from "@/lib/platform/paging";
import type { Issued } from "@/lib/tenants/api-keys";
import { nameSchema } from "@/lib/tenants/create-tenant";
import { findOperator } from "./operators";

export const newTokenSchema = z.strictObject({
  operatorId: z.string().meta({ description: "The token acts, and is audited, as this operator." }),
  name: nameSchema,
  reason: reasonSchema.optional(),
});

export const tokenSchema = z.object({
  id: z.string(),
  name: z.string(),
  hint: z.string().meta({ description: "The secret's last characters." }),
  operatorId: z.string(),
  operator: z.string(),
  createdAt: z.iso.datetime(),
});
export type TokenView = z.infer<typeof tokenSchema>;

export async function createToken(
  actor: Actor,
  { operatorId, name, reason }: z.output<typeof newTokenSchema>,
): Promise<Issued> {
  requireOperator(actor, "admin");
  const id = newId("tok");
  const { secret, secretHash, hint } = issueSecret("bo");
  await prisma().$transaction(async (database) => {
    const { email } = await findOperator(database, operatorId);
    await database.operatorToken.create({
      data: { id, userId: operatorId, name, secretHash, hint, createdAt: await readClock(database) },
    });
    const target = { type: "token", id, name };
    await recordAudit(database, actor, { action: "token.create", target, reason, after: { operator: email, hint } });
  });
  return { id, secret };
}

export async function revokeToken(actor: Actor, id: string, reason?: string): Promise<{ id: string }> {
  requireOperator(actor, "admin");
  await prisma().$transaction(async (database) => {
    const token = await database.operatorToken.findUnique({ where: { id } });
    if (!token) throw new BaldeError("not_found", "There is no such token.");
    const revokedAt = await readClock(database);
    const { count } = await database.operatorToken.updateMany({ where: { id, revokedAt: null }, data: { revokedAt } });
    if (count === 0) return;
    await recordAudit(database, actor, {
      action: "token.revoke",
      target: { type: "token", id, name: token.name },
      reason,
      before: { revoked: false },
      after: { revoked: true },
    });
  });
  return { id };
}

/** The tokens that still work. */
export async function listTokens(actor: Actor, { limit, cursor }: PageQuery): Promise<Page<TokenView>> {
  requireOperator(actor, "viewer");
  const tokens = await prisma().operatorToken.findMany({
    where: { revokedAt: null, ...afterCursor("createdAt", cursor) },
    include: { user: { select: { email: true } } },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  return toPage(
    tokens,
    limit,
    (token) => ({ at: token.createdAt, id: token.id }),
    ({ id, name, hint, userId, user, createdAt }) => ({
      id,
      name,
      hint,
      operatorId: userId,
      operator: user.email,
      createdAt: createdAt.toISOString(),
    }),
  );
}
