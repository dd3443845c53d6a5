import type { z } from "zod";
import { isOpen } from "@/lib/limits/bucket";
import { closureSchema } from "@/lib/limits/closures";
import { RULES, type State } from "@/lib/limits/rules";
import type { Measurement } from "@/lib/limits/usage";

export const causeSchema = closureSchema.pick({ rule: true, window: true, measured: true, limit: true });

/** The limit behind a state other than OK. */
export function causeOf({ policy, spans, bucket }: Measurement, state: State): z.infer<typeof causeSchema> | null {
  if (state === "OK") return null;
  const rule = RULES.find((candidate) => candidate.state(policy, spans[candidate.window]) === state);
  if (rule)
    return {
      rule: rule.name,
      window: rule.window,
      measured: rule.measure(spans[rule.window]),
      limit: rule.limit(policy),
    };
  return isOpen(bucket) ? null : { rule: "payerBucket", window: null, measured: bucket.tokens, limit: bucket.capacity };
}
