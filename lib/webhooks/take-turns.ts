import { LANES } from "./lanes";

export type Queue = { tenantId: string; endpointId: string; lane: number };
export type Turn<Q> = { queue: Q; count: number };

/** Bounds the work of one pass, so that the next payment event is never far from the next pass. */
const EVENTS_PER_PASS = 256;
/** A tenant with this many requests open gets only narrow queues, whatever its number of endpoints. */
const CROWDED_TENANT = 256;
const NARROW_WIDTH = 4;

const queueKey = ({ endpointId, lane }: Queue): string => `${endpointId}/${lane}`;

/**
 * How many events each waiting queue may send now, payments first. Every queue with room gets a turn in every pass, and
 * only its own tenant's open requests use up that room: an endpoint that hangs takes nothing from anyone else.
 */
export function takeTurns<Q extends Queue & { isFailing: boolean }>(waiting: Q[], open: Iterable<Queue>): Turn<Q>[] {
  const openCounts = new Map<string, number>();
  const openIn = (key: string): number => openCounts.get(key) ?? 0;
  for (const queue of open) {
    for (const key of [queueKey(queue), queue.tenantId]) openCounts.set(key, openIn(key) + 1);
  }

  const turns: Turn<Q>[] = [];
  let budget = EVENTS_PER_PASS;
  for (const { lane, width } of Object.values(LANES)) {
    const withRoom = waiting
      .filter((queue) => queue.lane === lane)
      .map((queue) => {
        const isNarrow = queue.isFailing || openIn(queue.tenantId) >= CROWDED_TENANT;
        return { queue, room: (isNarrow ? NARROW_WIDTH : width) - openIn(queueKey(queue)) };
      })
      .filter(({ room }) => room > 0);
    const share = Math.max(1, Math.floor(budget / withRoom.length));
    for (const { queue, room } of withRoom) {
      const count = Math.min(room, share);
      turns.push({ queue, count });
      budget -= count;
    }
  }
  return turns;
}
