import { z } from "zod";
import { requireTenant } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { recordOf } from "@/lib/limits/policy";
import { STATES } from "@/lib/limits/rules";
import { addTotals, NO_TOTALS } from "@/lib/limits/totals";
import { standingOf, standingSchema, type WindowStanding } from "@/lib/limits/usage";
import { payerIdOf } from "@/lib/meter/buckets";
import { type MeasuredAccount, measureAccounts } from "@/lib/meter/measure";
import { openDocument } from "@/lib/meter/payer-document";
import { parseDocument } from "@/lib/pix/document";
import { prisma } from "@/lib/platform/database";
import { AccountStatus } from "@/prisma/generated/enums";
import { causeOf, causeSchema } from "./cause";
import { windowQuerySchema } from "./window";

export const tenantUsageQuerySchema = windowQuerySchema.extend({
  q: z.string().trim().max(200).optional().meta({ description: "Part of a name or id, or a whole CPF or CNPJ." }),
  state: z.enum(STATES).optional(),
  page: z.coerce.number().int().min(1).default(1),
  limit: z.coerce.number().int().min(1).max(500).default(20),
});
export type TenantUsageQuery = z.output<typeof tenantUsageQuerySchema>;

const windowSchema = standingSchema.shape.windows.element;

export const tenantUsageSchema = z.object({
  at: z.iso.datetime(),
  window: windowSchema.shape.window,
  totals: windowSchema
    .pick({ lookups: true, unresolved: true, transfers: true, refused: true, uncountedLookups: true })
    .meta({ description: "Of all the tenant's accounts. No limit applies to them." }),
  states: z
    .record(z.enum(STATES), z.int())
    .meta({ description: "How many of the tenant's accounts are in each state." }),
  accounts: z
    .array(
      z.object({
        accountId: z.string(),
        name: z.string(),
        document: z.string(),
        status: z.enum(AccountStatus),
        state: z.enum(STATES),
        cause: causeSchema.nullable().meta({ description: "The limit behind a state other than OK, in any window." }),
        usage: windowSchema,
      }),
    )
    .meta({ description: "One page of the matching accounts, worst first." }),
  matching: z.int(),
  page: z.int(),
  limit: z.int(),
});
export type TenantUsage = z.infer<typeof tenantUsageSchema>;
export type AccountRow = TenantUsage["accounts"][number];

/** Names are compared without case or accents. */
const plain = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/\s+/g, " ").toLowerCase();

function matcher(q = ""): (account: MeasuredAccount, name: string) => boolean {
  if (!q) return () => true;
  const document = parseDocument(q)?.document;
  const payerId = document && payerIdOf(document);
  const wanted = plain(q);
  // An id is random enough to contain almost any short text, so it is matched only from its start.
  return (account, name) =>
    account.payerId === payerId ||
    plain(name).includes(wanted) ||
    (wanted.includes("_") && account.id.startsWith(wanted));
}

/** The larger share of a ceiling that the window uses; less than any other while it is under its sample floor. */
function pressureOf(usage: WindowStanding): number {
  if (usage.lookups < usage.minLookups) return 0;
  return Math.max(usage.usageRatio / usage.maxUsageRatio, usage.failureRatio / usage.maxFailureRatio);
}

export async function readTenantUsage(actor: Actor, tenantId: string, query: TenantUsageQuery): Promise<TenantUsage> {
  requireTenant(actor, tenantId, "read");
  const { window, limit } = query;
  const named = await prisma().account.findMany({ where: { tenantId }, select: { id: true, name: true } });
  const names = new Map(named.map(({ id, name }) => [id, name]));
  const { now, accounts } = await measureAccounts([...names.keys()]);
  const rows = accounts.map((account) => {
    const { state, windows } = standingOf(account);
    const usage = windows.find((candidate) => candidate.window === window) as WindowStanding;
    return { account, name: names.get(account.id) as string, state, usage };
  });

  const matches = matcher(query.q);
  const matching = rows
    .filter(({ account, name, state }) => state === (query.state ?? state) && matches(account, name))
    .sort(
      (a, b) =>
        STATES.indexOf(b.state) - STATES.indexOf(a.state) ||
        pressureOf(b.usage) - pressureOf(a.usage) ||
        b.usage.lookups - a.usage.lookups ||
        (a.account.id < b.account.id ? -1 : 1),
    );
  const page = Math.min(query.page, Math.max(1, Math.ceil(matching.length / limit)));
  const { lookups, unresolved, transfers, refused, uncounted } = accounts.reduce(
    (sum, { spans }) => addTotals(sum, spans[window]),
    NO_TOTALS,
  );
  return {
    at: new Date(now).toISOString(),
    window,
    totals: { lookups, unresolved, transfers, refused, uncountedLookups: uncounted },
    states: recordOf(STATES, (state) => rows.filter((row) => row.state === state).length),
    accounts: matching.slice((page - 1) * limit, page * limit).map(({ account, name, state, usage }) => ({
      accountId: account.id,
      name,
      document: openDocument(account.sealedDocument),
      status: account.status,
      state,
      cause: causeOf(account, state),
      usage,
    })),
    matching: matching.length,
    page,
    limit,
  };
}
