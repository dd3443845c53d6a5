import { z } from "zod";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { STATES } from "@/lib/limits/rules";
import { openDocument } from "@/lib/meter/payer-document";
import { prisma } from "@/lib/platform/database";
import { AccountStatus, TenantStatus } from "@/prisma/generated/enums";
import { type CountedPage, toCountedPage } from "./counted-page";
import { FIGURE_COLUMNS, figuresSchema, listQuerySchema, orderBy, windowTotals } from "./list-query";
import { PAYERS_MISSING_MANY } from "./read-attack";
import { matchesSearch } from "./search";

const COLUMNS = { ...FIGURE_COLUMNS, state: "state" };

export const accountsQuerySchema = listQuerySchema.extend({
  sort: z.enum(Object.keys(COLUMNS) as (keyof typeof COLUMNS)[]).default("created"),
  tenantId: z.string().max(64).optional(),
  only: z
    .enum([...STATES, "SUSPENDED", "MANY_MISSING"])
    .optional()
    .meta({ description: "A state, or the accounts whose missing keys are a sign of a read attack." }),
});

export const fleetAccountSchema = z.object({
  id: z.string(),
  name: z.string(),
  document: z.string(),
  status: z.enum(AccountStatus),
  createdAt: z.iso.datetime(),
  tenantId: z.string(),
  tenantName: z.string(),
  tenantStatus: z.enum(TenantStatus),
  readAt: z.iso.datetime().nullable().meta({ description: "When the state and figures were read. Null until then." }),
  state: z.enum(STATES).nullable(),
  rule: z.string().nullable().meta({ description: "The first rule that is near its limit or closed." }),
  ruleWindow: z.string().nullable(),
  score: z.int().nullable().meta({ description: "That of its strongest open signal." }),
  ...figuresSchema.shape,
});
export type FleetAccount = z.infer<typeof fleetAccountSchema>;

type Row = Omit<FleetAccount, "createdAt" | "readAt"> & { createdAt: Date; readAt: Date | null; total: number };

/** Every account, from its snapshot. */
export async function listFleetAccounts(
  actor: Actor,
  query: z.output<typeof accountsQuerySchema>,
): Promise<CountedPage<FleetAccount>> {
  requireOperator(actor, "viewer");
  const { tenantId = null, only = null } = query;
  const rows = await prisma().$queryRaw<Row[]>`
    SELECT *, count(*) OVER ()::int AS total FROM (
      SELECT a.id, a.name, a.sealed_document AS document, a.status::text, a.created_at AS "createdAt",
        t.id AS "tenantId", t.name AS "tenantName", t.status::text AS "tenantStatus", s.read_at AS "readAt", s.state,
        s.rule, s.window_name AS "ruleWindow", raised.score, figures.*
      FROM accounts a
      JOIN tenants t ON t.id = a.tenant_id
      LEFT JOIN account_snapshots s ON s.account_id = a.id
      LEFT JOIN (
        SELECT target_id, max(score) AS score FROM reviewed_signals WHERE status = 'OPEN' GROUP BY target_id
      ) AS raised ON raised.target_id = a.id,
      ${windowTotals(query.window)}
      WHERE (${tenantId}::text IS NULL OR t.id = ${tenantId}) AND ${matchesSearch(query.search)}
        AND (${only}::text IS NULL OR ${only} IN (s.state::text, a.status::text)
          OR (${only} = 'MANY_MISSING' AND a.payer_id IN (${PAYERS_MISSING_MANY})))
    ) AS listed
    ${orderBy(COLUMNS, query)} LIMIT ${query.limit} OFFSET ${query.cursor}`;
  const items = rows.map(({ total: _, ...row }) => ({
    ...row,
    document: openDocument(row.document),
    createdAt: row.createdAt.toISOString(),
    readAt: row.readAt?.toISOString() ?? null,
  }));
  return toCountedPage(items, rows[0]?.total ?? 0, query);
}
