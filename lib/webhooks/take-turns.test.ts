import { expect, test } from "vitest";
import { LANES } from "./lanes";
import { takeTurns } from "./take-turns";

const { payments, refusals } = LANES;
const queue = (endpointId, { lane }, tenantId = endpointId, isFailing = false) => ({
  tenantId,
  endpointId,
  lane,
  isFailing,
});
const counts = (turns) => turns.map((turn) => [turn.queue.endpointId, turn.queue.lane, turn.count]);

test("payments go first, and a full lane of refusals takes no room from them", () => {
  const waiting = [queue("a", refusals), queue("b", refusals), queue("a", payments)];
  expect(counts(takeTurns(waiting, Array(refusals.width).fill(waiting[0])))).toEqual([
    ["a", payments.lane, payments.width],
    ["b", refusals.lane, refusals.width],
  ]);
});

test("every endpoint gets a turn in every pass, however many are waiting", () => {
  const waiting = Array.from({ length: 1000 }, (_, index) => queue(`e${index}`, index % 2 ? payments : refusals));
  expect(takeTurns(waiting, []).map((turn) => turn.count)).toEqual(Array(1000).fill(1));
});

test("a tenant's open requests narrow its own queues and nobody else's", () => {
  const open = Array.from({ length: 5000 }, (_, index) => queue(`hanging${index % 50}`, payments, "crowded"));
  const turns = takeTurns([queue("own", payments, "crowded"), queue("other", payments)], open);
  expect(turns.map((turn) => turn.count)).toEqual([4, payments.width]);
});

test("a failing endpoint is not hammered with its backlog", () => {
  expect(takeTurns([queue("a", payments, "a", true)], [])[0].count).toBe(4);
});
