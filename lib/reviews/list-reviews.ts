import { z } from "zod";
import type { Actor } from "@/lib/auth/actor";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { afterCursor, type Page, pageQuerySchema, toPage } from "@/lib/platform/paging";
import { ReviewStatus } from "@/prisma/generated/enums";
import { presentReview, type Review, WITH_NAMES } from "./review";

export const reviewQuerySchema = pageQuerySchema.extend({ status: z.enum(ReviewStatus).optional() });

/** An operator reaches every request; an integrator, those of its own accounts. */
function reachOf(actor: Actor): { tenantId?: string; accountId?: string } {
  return actor.kind === "operator" ? {} : { tenantId: actor.tenantId, accountId: actor.accountId ?? undefined };
}

export async function listReviews(
  actor: Actor,
  { limit, cursor, ...filter }: z.output<typeof reviewQuerySchema> & { tenantId?: string; accountId?: string },
): Promise<Page<Review>> {
  const rows = await prisma().policyReview.findMany({
    where: { AND: [reachOf(actor), filter, afterCursor("createdAt", cursor)] },
    include: WITH_NAMES,
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  return toPage(rows, limit, (row) => ({ at: row.createdAt, id: row.id }), presentReview);
}

export async function readReview(actor: Actor, id: string): Promise<Review> {
  const row = await prisma().policyReview.findUnique({ where: { id, ...reachOf(actor) }, include: WITH_NAMES });
  if (!row) throw new BaldeError("not_found", "There is no such review request.");
  return presentReview(row);
}
