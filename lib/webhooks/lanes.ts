import type { SentEventType } from "./event-types";

/**
 * Each endpoint has three queues, each with its own connections, so that nothing waits behind a flood of refusals.
 * A lower lane goes first. `width` is how many requests one instance keeps open for one queue.
 */
export const LANES = {
  payments: { lane: 0, width: 48 },
  notices: { lane: 1, width: 8 },
  refusals: { lane: 2, width: 12 },
} as const;

export function laneOf(type: SentEventType): number {
  if (type.startsWith("pix.out.")) return LANES.payments.lane;
  return (type === "policy.violation" ? LANES.refusals : LANES.notices).lane;
}
