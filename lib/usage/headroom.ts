import { z } from "zod";
import { costOf, PAYER_TARIFF } from "@/lib/limits/bucket";
import { closureSchema } from "@/lib/limits/closures";
import { isClosed, RULES, type Rule } from "@/lib/limits/rules";
import { addTotals, totalsOfLookup } from "@/lib/limits/totals";
import type { Measurement } from "@/lib/limits/usage";

const roomSchema = closureSchema.pick({ rule: true, window: true }).extend({ lookups: z.int() });

export const headroomSchema = z.object({
  ifFound: roomSchema.meta({
    description: "Lookups that would be served now if every key exists, and the limit that closes next.",
  }),
  ifMissing: roomSchema.meta({ description: "The same if no key exists." }),
});

export type Room = z.infer<typeof roomSchema>;
export type Headroom = z.infer<typeof headroomSchema>;

type Guess = "FOUND" | "NOT_FOUND";

/** How many more lookups close this rule, if `most` of them or fewer do. */
function lookupsToClose(rule: Rule, { policy, spans }: Measurement, outcome: Guess, most: number): number | null {
  const totals = spans[rule.window];
  const closes = (more: number): boolean =>
    isClosed(rule, policy, addTotals(totals, totalsOfLookup(outcome, true), more));
  if (closes(0)) return 0;
  // Good keys dilute a failure rate, yet they can close it by bringing its window up to the sample floor.
  if (rule.name === "maxFailureRatio" && rule.window !== "60s" && rule.window !== "day") {
    const toFloor = policy.windows[rule.window].minLookups - totals.lookups;
    if (toFloor > 0 && toFloor <= most && closes(toFloor)) return toFloor;
  }
  if (!closes(most)) return null;
  let [open, closed] = [0, most];
  while (closed - open > 1) {
    const middle = Math.floor((open + closed) / 2);
    if (closes(middle)) closed = middle;
    else open = middle;
  }
  return closed;
}

function roomFor(measurement: Measurement, outcome: Guess): Room {
  const lookups = Math.max(0, Math.ceil(measurement.bucket.tokens / costOf(outcome, PAYER_TARIFF)));
  let room: Room = { lookups, rule: "payerBucket", window: null };
  // Backwards, so that a tie goes to the rule that a refusal would cite.
  for (const rule of RULES.toReversed()) {
    const fewer = lookupsToClose(rule, measurement, outcome, room.lookups);
    if (fewer !== null) room = { lookups: fewer, rule: rule.name, window: rule.window };
  }
  return room;
}

/** How many uncached lookups the account can make at this instant, with no payment completing meanwhile. */
export function headroomOf(measurement: Measurement): Headroom {
  return { ifFound: roomFor(measurement, "FOUND"), ifMissing: roomFor(measurement, "NOT_FOUND") };
}
