import { z } from "zod";
import { toReais } from "@/lib/pix/amount";
import { prisma } from "@/lib/platform/database";

const MAX_LISTED = 10;
const OLD_PAYMENT_MINUTES = 5;

const owner = { accountId: z.string(), accountName: z.string(), tenantName: z.string(), since: z.iso.datetime() };

export const stuckSchema = z.object({
  breakers: z
    .object({ total: z.int(), items: z.array(z.object(owner)) })
    .meta({ description: "Accounts that the provider is blocking: the ten oldest." }),
  oldPayments: z
    .object({
      total: z.int(),
      items: z.array(
        z.object({
          ...owner,
          transactionId: z.string(),
          amount: z.number(),
          sent: z.boolean().meta({ description: "Its transfer has left, and the provider has not told the result." }),
        }),
      ),
    })
    .meta({ description: "Payments pending for over five minutes: ten, those already sent first." }),
});
type Stuck = z.infer<typeof stuckSchema>;

type Row<Part extends keyof Stuck> = Omit<Stuck[Part]["items"][number], "since"> & { since: Date; total: number };

/** What is waiting on the provider, or on a limit, for longer than it should. */
export async function readStuck(now: Date): Promise<Stuck> {
  const [breakers, payments] = await Promise.all([
    prisma().$queryRaw<Row<"breakers">[]>`
      SELECT a.id AS "accountId", a.name AS "accountName", t.name AS "tenantName", g.blocked_at AS since,
        count(*) OVER ()::int AS total
      FROM account_guards g JOIN accounts a ON a.id = g.account_id JOIN tenants t ON t.id = a.tenant_id
      WHERE g.blocked_at IS NOT NULL ORDER BY g.blocked_at, a.id LIMIT ${MAX_LISTED}`,
    // Only a pending payment is due, and only those are in that index.
    prisma().$queryRaw<Row<"oldPayments">[]>`
      SELECT a.id AS "accountId", a.name AS "accountName", t.name AS "tenantName", p.created_at AS since,
        p.id AS "transactionId", p.amount_cents::float8 AS amount, p.stage = 'SENT' AS sent,
        count(*) OVER ()::int AS total
      FROM payments p JOIN accounts a ON a.id = p.account_id JOIN tenants t ON t.id = a.tenant_id
      WHERE p.due_at IS NOT NULL AND epoch_ms(p.created_at) < ${now.getTime() - OLD_PAYMENT_MINUTES * 60_000}::float8
      ORDER BY sent DESC, p.created_at, p.id LIMIT ${MAX_LISTED}`,
  ]);
  return {
    breakers: {
      total: breakers[0]?.total ?? 0,
      items: breakers.map(({ total: _, ...row }) => ({ ...row, since: row.since.toISOString() })),
    },
    oldPayments: {
      total: payments[0]?.total ?? 0,
      items: payments.map(({ total: _, ...row }) => ({
        ...row,
        since: row.since.toISOString(),
        amount: toReais(row.amount),
      })),
    },
  };
}
