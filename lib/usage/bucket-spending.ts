import { z } from "zod";
import type { Actor } from "@/lib/auth/actor";
import { costOf, PAYER_TARIFF, secondsUntilTokens } from "@/lib/limits/bucket";
import { standingSchema } from "@/lib/limits/usage";
import { spanEdge } from "@/lib/limits/windows";
import type { Reading } from "@/lib/meter/reading";
import { prisma } from "@/lib/platform/database";

export const bucketSpendingSchema = standingSchema.shape.bucket.extend({
  secondsUntilFull: z.int(),
  spent: z
    .object({
      foundKeys: z.int(),
      unresolvedKeys: z.int(),
      payments: z
        .int()
        .meta({ description: "Beyond their lookups. Negative when completed payments gave tokens back." }),
      otherAccounts: z.array(z.object({ accountId: z.string(), name: z.string(), tokens: z.int() })),
      elsewhere: z
        .int()
        .meta({ description: "By the payer's accounts that this credential does not reach, as one figure." }),
    })
    .meta({ description: "Tokens spent in the last hour." }),
});

export type BucketSpending = z.infer<typeof bucketSpendingSchema>;

type Spender = {
  accountId: string;
  tenantId: string;
  name: string;
  found: number;
  unresolved: number;
  payments: number;
};

const foundCost = ({ found }: Pick<Spender, "found">): number => found * costOf("FOUND", PAYER_TARIFF);
const unresolvedCost = ({ unresolved }: Pick<Spender, "unresolved">): number =>
  unresolved * costOf("NOT_FOUND", PAYER_TARIFF);
const tokensOf = (spender: Spender): number => foundCost(spender) + unresolvedCost(spender) + spender.payments;

/** What drew on the payer's bucket in the last hour, which is about what a default one takes to fill. */
export async function bucketSpendingOf(actor: Actor, { account, now }: Reading): Promise<BucketSpending> {
  const since = spanEdge("1h", now);
  const spenders = await prisma().$queryRaw<Spender[]>`
    SELECT a.id AS "accountId", a.tenant_id AS "tenantId", a.name, trips.found, trips.unresolved,
      (SELECT coalesce(sum(tokens_spent), 0)::int FROM payments
        WHERE account_id = a.id AND created_at > from_epoch_ms(${since})) AS payments
    FROM accounts a, LATERAL (
      SELECT count(*) FILTER (WHERE outcome = 'FOUND')::int AS found,
        count(*) FILTER (WHERE outcome NOT IN ('FOUND', 'ERROR'))::int AS unresolved
      FROM lookups WHERE account_id = a.id AND at > from_epoch_ms(${since})
    ) trips
    WHERE a.payer_id = ${account.payerId}`;
  const own = spenders.find(({ accountId }) => accountId === account.id) as Spender;
  const others = spenders.filter((spender) => spender !== own && tokensOf(spender) !== 0);
  const isBoundKey = actor.kind === "integrator" && actor.accountId !== null;
  const isNamed = ({ tenantId }: Spender): boolean => tenantId === account.tenantId && !isBoundKey;
  const { tokens, capacity, refillPerMinute } = account.bucket;
  return {
    tokens,
    capacity,
    refillPerMinute,
    secondsUntilFull: secondsUntilTokens(account.bucket, capacity, now),
    spent: {
      foundKeys: foundCost(own),
      unresolvedKeys: unresolvedCost(own),
      payments: own.payments,
      otherAccounts: others
        .filter(isNamed)
        .map((spender) => ({ accountId: spender.accountId, name: spender.name, tokens: tokensOf(spender) }))
        .sort((a, b) => b.tokens - a.tokens),
      elsewhere: others.reduce((sum, spender) => sum + (isNamed(spender) ? 0 : tokensOf(spender)), 0),
    },
  };
}
