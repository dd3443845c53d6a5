import { z } from "zod";
import { type Bucket, isOpen } from "./bucket";
import { COUNT_LIMITS, type Policy, recordOf } from "./policy";
import { COUNT_RULES, RATIO_RULES, STATES, worstState } from "./rules";
import type { SpanTotals } from "./totals";
import { WINDOWS, type WindowName } from "./windows";

const state = z.enum(STATES);
const count = z.object({ used: z.int(), limit: z.int(), state });

export const standingSchema = z.object({
  state,
  counts: z.object({ maxLookupsPerMinute: count, maxNotFoundPer5min: count, maxLookupsPerDay: count }),
  bucket: z.object({ tokens: z.int(), capacity: z.int(), refillPerMinute: z.int() }),
  windows: z.array(
    z.object({
      window: z.enum(WINDOWS),
      lookups: z.int(),
      unresolved: z.int(),
      transfers: z.int(),
      refused: z.int(),
      uncountedLookups: z.int(),
      usageRatio: z.number(),
      maxUsageRatio: z.number(),
      usageState: state,
      failureRatio: z.number(),
      maxFailureRatio: z.number(),
      failureState: state,
      minLookups: z.int(),
      state,
    }),
  ),
});

/** Where an account stands against each of its limits. */
export type Standing = z.infer<typeof standingSchema>;
export type WindowStanding = Standing["windows"][number];

export type Measurement = { policy: Policy; spans: SpanTotals; bucket: Bucket };

function windowStanding(window: WindowName, { policy, spans }: Measurement): WindowStanding {
  const totals = spans[window];
  const { usage, failure } = RATIO_RULES[window];
  const usageState = usage.state(policy, totals);
  const failureState = failure.state(policy, totals);
  return {
    window,
    lookups: totals.lookups,
    unresolved: totals.unresolved,
    transfers: totals.transfers,
    refused: totals.refused,
    uncountedLookups: totals.uncounted,
    usageRatio: usage.measure(totals),
    maxUsageRatio: usage.limit(policy),
    usageState,
    failureRatio: failure.measure(totals),
    maxFailureRatio: failure.limit(policy),
    failureState,
    minLookups: policy.windows[window].minLookups,
    state: worstState([usageState, failureState]),
  };
}

export function standingOf(measurement: Measurement): Standing {
  const { policy, spans, bucket } = measurement;
  const counts = recordOf(COUNT_LIMITS, (name) => {
    const rule = COUNT_RULES[name];
    const totals = spans[rule.window];
    return { used: rule.measure(totals), limit: rule.limit(policy), state: rule.state(policy, totals) };
  });
  const windows = WINDOWS.map((window) => windowStanding(window, measurement));
  const states = [...Object.values(counts), ...windows].map((part) => part.state);
  return {
    state: isOpen(bucket) ? worstState(states) : "EXCEEDED",
    counts,
    bucket: { tokens: bucket.tokens, capacity: bucket.capacity, refillPerMinute: bucket.refillPerMinute },
    windows,
  };
}
