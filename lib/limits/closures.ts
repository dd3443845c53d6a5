import { z } from "zod";
import { isOpen, secondsUntilTokens } from "./bucket";
import { describeClosedRule, describeEmptyBucket } from "./messages";
import { COUNT_LIMITS } from "./policy";
import { closedRules, type Rule } from "./rules";
import type { Measurement } from "./usage";
import { SPANS } from "./windows";

export const closureSchema = z.object({
  rule: z.enum([...COUNT_LIMITS, "maxFailureRatio", "maxUsageRatio", "payerBucket"]),
  window: z.enum(SPANS).nullable(),
  measured: z.number(),
  limit: z.number(),
  message: z.string(),
  retryAfterSeconds: z.int().meta({ description: "Until this rule opens, given no new traffic." }),
});

/** A limit of the account that is closed now. */
export type Closure = z.infer<typeof closureSchema>;

/** The closed rules in the order of citation, then the payer bucket if it is closed. */
export async function findClosures(
  { policy, spans, bucket }: Measurement,
  now: number,
  waitOf: (rule: Rule) => Promise<number>,
): Promise<Closure[]> {
  const closures: Closure[] = await Promise.all(
    closedRules(policy, spans).map(async (rule) => ({
      rule: rule.name,
      window: rule.window,
      measured: rule.measure(spans[rule.window]),
      limit: rule.limit(policy),
      message: describeClosedRule(rule, policy, spans[rule.window]),
      retryAfterSeconds: await waitOf(rule),
    })),
  );
  if (!isOpen(bucket)) {
    closures.push({
      rule: "payerBucket",
      window: null,
      measured: bucket.tokens,
      limit: bucket.capacity,
      message: describeEmptyBucket(bucket),
      retryAfterSeconds: secondsUntilTokens(bucket, 1, now),
    });
  }
  return closures;
}

export function longestWait(closures: Closure[]): number {
  return Math.max(...closures.map((closure) => closure.retryAfterSeconds));
}
