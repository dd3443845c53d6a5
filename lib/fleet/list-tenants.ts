import { z } from "zod";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { prisma } from "@/lib/platform/database";
import { Prisma } from "@/prisma/generated/client";
import { TenantStatus } from "@/prisma/generated/enums";
import { type CountedPage, toCountedPage } from "./counted-page";
import { FIGURE_COLUMNS, FIGURES, figuresSchema, listQuerySchema, orderBy, windowTotals } from "./list-query";
import { matchesSearch } from "./search";

const COLUMNS = { ...FIGURE_COLUMNS, accounts: "accounts", state: 'ARRAY["exceededAccounts", "nearAccounts"]' };

export const tenantsQuerySchema = listQuerySchema.extend({
  sort: z.enum(Object.keys(COLUMNS) as (keyof typeof COLUMNS)[]).default("created"),
  status: z.enum(TenantStatus).optional(),
});

export const fleetTenantSchema = z.object({
  id: z.string(),
  name: z.string(),
  status: z.enum(TenantStatus),
  createdAt: z.iso.datetime(),
  accounts: z.int(),
  nearAccounts: z.int(),
  exceededAccounts: z.int(),
  score: z.int().nullable().meta({ description: "That of its, or its accounts', strongest open signal." }),
  ...figuresSchema.shape,
});
export type FleetTenant = z.infer<typeof fleetTenantSchema>;

type Row = Omit<FleetTenant, "createdAt"> & { createdAt: Date; total: number };

const SUMS = Prisma.raw(FIGURES.map((name) => `sum(${name})::float8 AS ${name}`).join());

/** Every tenant, with the sums of its accounts' snapshots. A search also finds it by one of its accounts. */
export async function listFleetTenants(
  actor: Actor,
  query: z.output<typeof tenantsQuerySchema>,
): Promise<CountedPage<FleetTenant>> {
  requireOperator(actor, "viewer");
  const { status = null } = query;
  const rows = await prisma().$queryRaw<Row[]>`
    SELECT listed.*, raised.score, count(*) OVER ()::int AS total FROM (
      SELECT t.id, t.name, t.status::text, t.created_at AS "createdAt", count(a.id)::int AS accounts,
        count(*) FILTER (WHERE s.state = 'NEAR')::int AS "nearAccounts",
        count(*) FILTER (WHERE s.state = 'EXCEEDED')::int AS "exceededAccounts", ${SUMS}
      FROM tenants t
      LEFT JOIN accounts a ON a.tenant_id = t.id
      LEFT JOIN account_snapshots s ON s.account_id = a.id,
      ${windowTotals(query.window)}
      WHERE ${status}::text IS NULL OR t.status::text = ${status}
      GROUP BY t.id HAVING bool_or(${matchesSearch(query.search)})
    ) AS listed
    LEFT JOIN (
      SELECT tenant_id, max(score) AS score FROM reviewed_signals WHERE status = 'OPEN' GROUP BY tenant_id
    ) AS raised ON raised.tenant_id = listed.id
    ${orderBy(COLUMNS, query)} LIMIT ${query.limit} OFFSET ${query.cursor}`;
  const items = rows.map(({ total: _, ...row }) => ({ ...row, createdAt: row.createdAt.toISOString() }));
  return toCountedPage(items, rows[0]?.total ?? 0, query);
}
