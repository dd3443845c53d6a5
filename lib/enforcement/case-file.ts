import { z } from "zod";
import { auditItemSchema, listAudit } from "@/lib/audit/list-audit";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { closureSchema } from "@/lib/limits/closures";
import { calendarDay, spanEdge } from "@/lib/limits/windows";
import { listRefusals, refusalSchema } from "@/lib/lookups/list-refusals";
import { prisma } from "@/lib/platform/database";
import { pageSchema } from "@/lib/platform/paging";
import { listReviews } from "@/lib/reviews/list-reviews";
import { reviewSchema } from "@/lib/reviews/review";
import { findTarget, scopeOf, type Target } from "@/lib/tenants/target";
import { RefusalCause } from "@/prisma/generated/enums";
import { evidenceSchema, gatherEvidence } from "./evidence";
import { enforcementSchema, listActions } from "./list-actions";

const MAX_RECORDS = 200;
const MAX_REFUSALS = 25;

const daySchema = z.object({
  at: z.iso.datetime(),
  lookups: z.int(),
  unresolved: z.int(),
  transfers: z.int(),
  refused: z.int(),
});

export const caseFileSchema = z.object({
  preparedBy: z.string(),
  evidence: evidenceSchema,
  days: z.array(daySchema).meta({ description: "Brasília's days, oldest first. They add up to the 30d window." }),
  refusalsByRule: z.array(
    z.object({
      cause: z.enum(RefusalCause),
      rule: closureSchema.shape.rule.nullable(),
      window: closureSchema.shape.window,
      count: z.int(),
      firstAt: z.iso.datetime(),
      lastAt: z.iso.datetime(),
    }),
  ),
  refusals: pageSchema(refusalSchema),
  actions: pageSchema(enforcementSchema),
  reviews: pageSchema(reviewSchema),
  audit: pageSchema(auditItemSchema),
  auditHead: z.object({ position: z.int(), hash: z.string() }).nullable(),
});
export type CaseFile = z.infer<typeof caseFileSchema>;

async function dailyTotals(tenantId: string, accountId: string | null, now: number): Promise<CaseFile["days"]> {
  const edges = [spanEdge("30d", now)];
  for (let day = calendarDay(spanEdge("30d", now) + 1); day.end <= now; day = calendarDay(day.end)) {
    edges.push(day.end - 1);
  }
  // Account by account, so that the probes of one find its pages of the index still in memory.
  const running = await prisma().$queryRaw<Omit<CaseFile["days"][number], "at">[]>`
    SELECT coalesce(sum(lookups), 0)::float8 AS lookups, coalesce(sum(unresolved), 0)::float8 AS unresolved,
      coalesce(sum(transfers), 0)::float8 AS transfers, coalesce(sum(refused), 0)::float8 AS refused
    FROM accounts a, LATERAL (
      SELECT position, totals.* FROM unnest(${[...edges, now]}::float8[]) WITH ORDINALITY AS edge (ms, position)
      LEFT JOIN LATERAL (
        SELECT lookups, unresolved, transfers, refused FROM meter_totals
        WHERE account_id = a.id AND at <= from_epoch_ms(ms) ORDER BY at DESC LIMIT 1
      ) totals ON true OFFSET 0) days
    WHERE a.tenant_id = ${tenantId} AND a.id = coalesce(${accountId}, a.id)
    GROUP BY position ORDER BY position`;
  return edges.map((edge, day) => {
    const during = (name: keyof (typeof running)[number]): number =>
      (running[day + 1]?.[name] ?? 0) - (running[day]?.[name] ?? 0);
    return {
      at: new Date(edge + 1).toISOString(),
      lookups: during("lookups"),
      unresolved: during("unresolved"),
      transfers: during("transfers"),
      refused: during("refused"),
    };
  });
}

async function countRefusals(target: Target, now: number): Promise<CaseFile["refusalsByRule"]> {
  const groups = await prisma().refusal.groupBy({
    by: ["cause", "rule", "window"],
    where: { ...scopeOf(target), at: { gt: new Date(spanEdge("30d", now)) } },
    _count: true,
    _min: { at: true },
    _max: { at: true },
  });
  return groups
    .map(({ _count, _min, _max, ...cited }) => ({
      ...(cited as Pick<CaseFile["refusalsByRule"][number], keyof typeof cited>),
      count: _count,
      firstAt: (_min.at as Date).toISOString(),
      lastAt: (_max.at as Date).toISOString(),
    }))
    .sort((a, b) => b.count - a.count);
}

/** The last 30 days' conduct of an account or a tenant, and all that the institution did about it. */
export async function readCaseFile(actor: Actor, target: Target): Promise<CaseFile> {
  requireOperator(actor, "viewer");
  const { tenantId, accountId } = await findTarget(prisma(), target);
  const evidence = await gatherEvidence(target);
  const now = Date.parse(evidence.measuredAt);
  const limit = MAX_RECORDS;
  const [days, refusalsByRule, refusals, actions, reviews, audit, auditHead] = await Promise.all([
    dailyTotals(tenantId, accountId, now),
    countRefusals(target, now),
    listRefusals(actor, scopeOf(target), { limit: MAX_REFUSALS }),
    listActions(actor, target, { limit }),
    listReviews(actor, { ...scopeOf(target), limit }),
    listAudit(actor, accountId ? { targetId: accountId, limit } : { tenantId, limit }),
    prisma().auditEntry.findFirst({ orderBy: { position: "desc" }, select: { position: true, hash: true } }),
  ]);
  return { preparedBy: actor.name, evidence, days, refusalsByRule, refusals, actions, reviews, audit, auditHead };
}
