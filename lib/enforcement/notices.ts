import { z } from "zod";
import { requireTenant } from "@/lib/auth/access";
import type { Integrator } from "@/lib/auth/actor";
import { readClock } from "@/lib/platform/clock";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import type { Page, PageQuery } from "@/lib/platform/paging";
import { EnforcementKind } from "@/prisma/generated/enums";
import { RESTRICTIONS } from "./ladder";
import { type Enforcement, enforcementSchema, pageOfActions } from "./list-actions";

const MAX_OPEN_NOTICES = 50;

export const noticeSchema = enforcementSchema.omit({ operator: true, action: true }).extend({
  kind: z.enum([...Object.values(EnforcementKind), "SCHEDULED"]).meta({
    description: "An operator's action, or SCHEDULED: from `deadline` on, payments' lookups count against the policy.",
  }),
  at: z.iso.datetime().nullable(),
  reason: z.string().nullable(),
  inForce: z.boolean(),
});
export type Notice = z.infer<typeof noticeSchema>;

/** Which operator acted is the institution's own business. */
function toNotice({ operator: _operator, action, ...enforcement }: Enforcement, now: Date): Notice {
  const { endedAt, deadline } = enforcement;
  const inForce = RESTRICTIONS.includes(action) && !endedAt && (!deadline || new Date(deadline) > now);
  return { ...enforcement, kind: action, inForce };
}

type Schedule = { from: string; accountId: string | null; accountName: string | null };

/** One notice for each coming time at which some of the tenant's accounts start to count their payments' lookups. */
async function scheduledNotices(tenantId: string, now: Date): Promise<Notice[]> {
  const schedules = await prisma().$queryRaw<Schedule[]>`
    SELECT setting #>> '{}' AS "from",
      CASE WHEN count(*) = 1 THEN min(account_id) END AS "accountId",
      CASE WHEN count(*) = 1 THEN min(account_name) END AS "accountName"
    FROM (
      SELECT a.id AS account_id, a.name AS account_name,
        coalesce(a.policy -> 'enforceOnPixOut', t.policy -> 'enforceOnPixOut', s.fleet_policy -> 'enforceOnPixOut') AS setting
      FROM settings s, tenants t LEFT JOIN accounts a ON a.tenant_id = t.id
      WHERE t.id = ${tenantId}) inherited
    WHERE jsonb_typeof(setting) = 'string'
    GROUP BY setting`;
  const coming = new Map<string, Schedule>();
  for (const schedule of schedules.filter(({ from }) => new Date(from) > now)) {
    const id = `scheduled_${Date.parse(schedule.from)}`;
    // The same moment can be written with two offsets.
    coming.set(id, coming.has(id) ? { ...schedule, accountId: null, accountName: null } : schedule);
  }
  if (coming.size === 0) return [];
  const acknowledgements = await prisma().noticeAcknowledgement.findMany({
    where: { tenantId, noticeId: { in: [...coming.keys()] } },
  });
  return [...coming].map(([id, { from, accountId, accountName }]) => {
    const acknowledgement = acknowledgements.find(({ noticeId }) => noticeId === id);
    return {
      id,
      kind: "SCHEDULED",
      inForce: true,
      tenantId,
      accountId,
      accountName,
      deadline: new Date(from).toISOString(),
      acknowledgedAt: acknowledgement?.at.toISOString() ?? null,
      acknowledgedBy: acknowledgement?.by ?? null,
      at: null,
      reason: null,
      limits: null,
      evidence: null,
      endedAt: null,
    };
  });
}

/** Every notice, newest first. The first page starts with the scheduled changes, beyond its `limit`. */
export async function listNotices(actor: Integrator, query: PageQuery): Promise<Page<Notice>> {
  const { tenantId } = actor;
  requireTenant(actor, tenantId, "read");
  const now = await readClock();
  const [scheduled, page] = await Promise.all([
    query.cursor ? [] : scheduledNotices(tenantId, now),
    pageOfActions({ tenantId }, query),
  ]);
  return { ...page, items: [...scheduled, ...page.items.map((action) => toNotice(action, now))] };
}

/** What is in force and not yet acknowledged: the notices that every page shows. */
export async function openNotices(actor: Integrator): Promise<Notice[]> {
  const { tenantId } = actor;
  requireTenant(actor, tenantId, "read");
  const now = await readClock();
  const [scheduled, open] = await Promise.all([
    scheduledNotices(tenantId, now),
    prisma().$queryRaw<{ id: string }[]>`
      SELECT id FROM enforcement_actions action
      WHERE tenant_id = ${tenantId} AND ended_at IS NULL AND action::text = ANY (${RESTRICTIONS})
        AND (deadline IS NULL OR deadline > ${now})
        AND NOT EXISTS (SELECT FROM notice_acknowledgements WHERE tenant_id = action.tenant_id AND notice_id = action.id)
      ORDER BY position DESC LIMIT ${MAX_OPEN_NOTICES}`,
  ]);
  const where = { id: { in: open.map(({ id }) => id) } };
  const actions = open.length === 0 ? [] : (await pageOfActions(where, { limit: MAX_OPEN_NOTICES })).items;
  return [...actions.map((action) => toNotice(action, now)), ...scheduled.filter((notice) => !notice.acknowledgedAt)];
}

/** For the whole team, and the first acknowledgement is the one kept. A suspended tenant's users may still do it. */
export async function acknowledgeNotice(actor: Integrator, id: string): Promise<{ id: string }> {
  const { tenantId } = actor;
  requireTenant(actor, tenantId, actor.readOnly ? "write" : "read");
  const at = await readClock();
  const exists =
    (await prisma().enforcementAction.count({ where: { id, tenantId } })) > 0 ||
    (await scheduledNotices(tenantId, at)).some((notice) => notice.id === id);
  if (!exists) throw new BaldeError("not_found", "There is no such notice.");
  await prisma().noticeAcknowledgement.createMany({
    data: { tenantId, noticeId: id, at, by: actor.name },
    skipDuplicates: true,
  });
  return { id };
}
