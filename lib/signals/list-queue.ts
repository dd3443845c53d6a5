import { z } from "zod";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { type CountedPage, positionQuerySchema, toCountedPage } from "@/lib/fleet/counted-page";
import { matchesSearch, searchSchema } from "@/lib/fleet/search";
import { prisma } from "@/lib/platform/database";
import { describeSignal } from "./describe-signal";
import { type QueueItem, SIGNAL_KINDS, SIGNAL_STATUSES, type Signal } from "./schemas";

export const queueQuerySchema = positionQuerySchema.extend({
  status: z.enum([...SIGNAL_STATUSES, "ANY"]).default("OPEN"),
  kind: z.enum(SIGNAL_KINDS).optional(),
  targetId: z.string().max(64).optional().meta({ description: "An account, or a tenant with its accounts." }),
  search: searchSchema,
});

type StoredSignal = Omit<Signal, "summary">;
type Row = Omit<QueueItem, "signals"> & { signals: StoredSignal[]; total: number };

function toSignal(stored: StoredSignal): Signal {
  const iso = (time: string): string => new Date(time).toISOString();
  return {
    ...stored,
    summary: describeSignal(stored.kind, stored.evidence),
    firstSeenAt: iso(stored.firstSeenAt),
    lastSeenAt: iso(stored.lastSeenAt),
    snoozedUntil: stored.snoozedUntil && iso(stored.snoozedUntil),
    reviewedAt: stored.reviewedAt && iso(stored.reviewedAt),
  };
}

/**
 * Accounts and tenants by their strongest signal; those already stopped go last. The unfiltered queue shows a spread
 * scan once, as its tenant, and not again for each of its accounts.
 */
export async function listQueue(
  actor: Actor,
  query: z.output<typeof queueQuerySchema>,
): Promise<CountedPage<QueueItem>> {
  requireOperator(actor, "viewer");
  const { status, kind = null, targetId = null } = query;
  const isUnfiltered = status === "OPEN" && !kind && !targetId && !query.search;
  const rows = await prisma().$queryRaw<Row[]>`
    SELECT s.target_id AS "targetId", CASE WHEN a.id IS NULL THEN 'tenant' ELSE 'account' END AS "targetType",
      coalesce(a.name, t.name) AS name, t.id AS "tenantId", t.name AS "tenantName",
      t.status = 'DISABLED' OR a.status IS NOT DISTINCT FROM 'SUSPENDED' AS stopped,
      max(s.score) AS score,
      json_agg(json_build_object(
        'id', s.id, 'kind', s.kind, 'score', s.score, 'evidence', s.evidence, 'ongoing', s.ongoing,
        'firstSeenAt', s.first_seen_at, 'lastSeenAt', s.last_seen_at, 'status', s.status, 'snoozedUntil', s.snoozed_until,
        'note', s.note, 'reviewedBy', s.reviewed_by, 'reviewedAt', s.reviewed_at) ORDER BY s.score DESC, s.kind) AS signals,
      count(*) OVER ()::int AS total
    FROM reviewed_signals s JOIN tenants t ON t.id = s.tenant_id LEFT JOIN accounts a ON a.id = s.target_id
    WHERE ${status} IN ('ANY', s.status) AND ${matchesSearch(query.search)}
      AND (${targetId}::text IS NULL OR ${targetId} IN (s.target_id, s.tenant_id) OR s.evidence -> 'accountIds' ? ${targetId})
      AND NOT (${isUnfiltered} AND s.target_id IN (
        SELECT jsonb_array_elements_text(evidence -> 'accountIds') FROM reviewed_signals WHERE status = 'OPEN'))
    GROUP BY s.target_id, a.id, t.id
    HAVING ${kind}::text IS NULL OR bool_or(s.kind::text = ${kind})
    ORDER BY stopped, score DESC, count(*) DESC, s.target_id LIMIT ${query.limit} OFFSET ${query.cursor}`;
  const items = rows.map(({ total: _, ...row }) => ({ ...row, signals: row.signals.map(toSignal) }));
  return toCountedPage(items, rows[0]?.total ?? 0, query);
}
