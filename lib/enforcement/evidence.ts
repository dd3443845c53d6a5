import { z } from "zod";
import { STATES } from "@/lib/limits/rules";
import { addTotals, NO_TOTALS } from "@/lib/limits/totals";
import { standingOf, standingSchema } from "@/lib/limits/usage";
import { WINDOWS } from "@/lib/limits/windows";
import { type MeasuredAccount, measureAccounts } from "@/lib/meter/measure";
import { prisma } from "@/lib/platform/database";
import type { Target } from "@/lib/tenants/target";

const MAX_ACCOUNTS = 5;

const windowSchema = standingSchema.shape.windows.element;

export const evidenceSchema = z
  .object({
    measuredAt: z.iso.datetime(),
    accountCount: z.int(),
    totals: z.array(
      windowSchema.pick({ window: true, lookups: true, unresolved: true, transfers: true, refused: true }),
    ),
    accounts: z
      .array(standingSchema.extend({ accountId: z.string(), name: z.string() }))
      .meta({ description: `Up to ${MAX_ACCOUNTS}: the worst state first, then the most lookups beyond payments.` }),
  })
  .meta({ description: "The numbers as they stood." });
export type Evidence = z.infer<typeof evidenceSchema>;

const unpaidLookups = ({ spans }: MeasuredAccount): number => spans["30d"].lookups - spans["30d"].transfers;

/** Reads the meter that the gateway decides from. The caller has checked the actor. */
export async function gatherEvidence({ type, id }: Target): Promise<Evidence> {
  const rows = await prisma().account.findMany({
    where: type === "tenant" ? { tenantId: id } : { id },
    select: { id: true, name: true },
  });
  const names = new Map(rows.map((row) => [row.id, row.name]));
  const { now, accounts } = await measureAccounts([...names.keys()]);
  return {
    measuredAt: new Date(now).toISOString(),
    accountCount: accounts.length,
    totals: WINDOWS.map((window) => {
      const { lookups, unresolved, transfers, refused } = accounts.reduce(
        (sum, account) => addTotals(sum, account.spans[window]),
        NO_TOTALS,
      );
      return { window, lookups, unresolved, transfers, refused };
    }),
    accounts: accounts
      .toSorted((a, b) => unpaidLookups(b) - unpaidLookups(a))
      .map((account) => ({ accountId: account.id, name: names.get(account.id) ?? "", ...standingOf(account) }))
      .sort((a, b) => STATES.indexOf(b.state) - STATES.indexOf(a.state))
      .slice(0, MAX_ACCOUNTS),
  };
}
