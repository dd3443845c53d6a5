import type { SentEventType } from "./event-types";

/**
 * Each endpoint has three queues, each with its own connections, so that nothing waits behind a flood of refusals.
 * A lower lane goes first.
 */
export const LANES = { payments: 0, notices: 1, refusals: 2 } as const;

/** How many requests one instance keeps open to one endpoint, by lane. */
export const LANE_WIDTHS = [48, 4, 12];

export function laneOf(type: SentEventType): number {
  if (type.startsWith("pix.out.")) return LANES.payments;
  return type === "policy.violation" ? LANES.refusals : LANES.notices;
}
