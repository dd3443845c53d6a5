import { z } from "zod";
import { pageByPosition } from "@/lib/audit/position-paging";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { limitsSchema, type PartialLimits } from "@/lib/limits/policy-schema";
import { prisma } from "@/lib/platform/database";
import type { Page, PageQuery } from "@/lib/platform/paging";
import { findTarget, type Target } from "@/lib/tenants/target";
import type { EnforcementAction, Prisma } from "@/prisma/generated/client";
import { EnforcementKind } from "@/prisma/generated/enums";
import { type Evidence, evidenceSchema } from "./evidence";
import { RESTRICTIONS } from "./ladder";

export const enforcementSchema = z.object({
  id: z.string(),
  at: z.iso.datetime(),
  action: z.enum(EnforcementKind),
  tenantId: z.string(),
  accountId: z.string().nullable(),
  accountName: z.string().nullable(),
  reason: z.string(),
  operator: z.string(),
  deadline: z.iso.datetime().nullable(),
  limits: limitsSchema.nullable(),
  evidence: evidenceSchema.nullable(),
  endedAt: z.iso.datetime().nullable().meta({ description: "When a later action replaced or ended this one." }),
  acknowledgedAt: z.iso.datetime().nullable(),
  acknowledgedBy: z.string().nullable(),
});
export type Enforcement = z.infer<typeof enforcementSchema>;

/** Adds each account's name and each acknowledgement. All the rows are of one tenant. */
export async function presentActions(rows: EnforcementAction[]): Promise<Enforcement[]> {
  const tenantId = rows[0]?.tenantId;
  if (!tenantId) return [];
  const [accounts, acknowledgements] = await Promise.all([
    prisma().account.findMany({
      where: { id: { in: rows.flatMap((row) => row.accountId ?? []) } },
      select: { id: true, name: true },
    }),
    prisma().noticeAcknowledgement.findMany({ where: { tenantId, noticeId: { in: rows.map((row) => row.id) } } }),
  ]);
  return rows.map(({ position: _position, ...row }) => {
    const acknowledgement = acknowledgements.find(({ noticeId }) => noticeId === row.id);
    return {
      ...row,
      at: row.at.toISOString(),
      accountName: accounts.find(({ id }) => id === row.accountId)?.name ?? null,
      deadline: row.deadline?.toISOString() ?? null,
      limits: row.limits as PartialLimits | null,
      evidence: row.evidence as Evidence | null,
      endedAt: row.endedAt?.toISOString() ?? null,
      acknowledgedAt: acknowledgement?.at.toISOString() ?? null,
      acknowledgedBy: acknowledgement?.by ?? null,
    };
  });
}

/** The caller has checked the actor, and `where` keeps to one tenant. */
export async function pageOfActions(
  where: Prisma.EnforcementActionWhereInput,
  query: PageQuery,
): Promise<Page<Enforcement>> {
  const page = await pageByPosition(
    query,
    (slice) => prisma().enforcementAction.findMany({ ...slice, where: { ...where, ...slice.where } }),
    (row) => row,
  );
  return { ...page, items: await presentActions(page.items) };
}

/** A tenant's actions include its accounts', and an account's include those on its whole tenant. */
export async function listActions(actor: Actor, target: Target, query: PageQuery): Promise<Page<Enforcement>> {
  requireOperator(actor, "viewer");
  const { tenantId, accountId } = await findTarget(prisma(), target);
  return pageOfActions({ tenantId, OR: accountId ? [{ accountId }, { accountId: null }] : undefined }, query);
}

/** The target's own restrictions that no later action has ended. */
export async function standingActions(actor: Actor, target: Target): Promise<Enforcement[]> {
  requireOperator(actor, "viewer");
  const { tenantId, accountId } = await findTarget(prisma(), target);
  const where = { tenantId, accountId, action: { in: RESTRICTIONS }, endedAt: null };
  return presentActions(await prisma().enforcementAction.findMany({ where }));
}
