import { expect, test } from "vitest";
import { DISABLE_AFTER_DAYS, RETRY_SECONDS, retrySeconds } from "./retry-schedule";

test("the first retry comes after about five seconds, and the waits only grow", () => {
  const waits = RETRY_SECONDS.map((_, index) => retrySeconds(index + 1));
  expect(waits[0]).toBeGreaterThanOrEqual(5);
  expect(waits[0]).toBeLessThanOrEqual(5.5);
  expect(waits).toEqual(waits.toSorted((one, other) => one - other));
  expect(retrySeconds(waits.length + 1)).toBeNull();
});

test("one event's retries last long enough to disable an endpoint that never works", () => {
  expect(RETRY_SECONDS.reduce((sum, seconds) => sum + seconds)).toBeGreaterThan(DISABLE_AFTER_DAYS * 86_400);
});
