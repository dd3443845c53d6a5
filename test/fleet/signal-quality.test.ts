import { expect, test } from "vitest";
import { ABUSIVE, HONEST, measureSignals, sumOf } from "@/bench/fleet/measure-signals";
import { setClock } from "../support/admin";

test("on a seed that no threshold was chosen on, the queue holds the abusers and hardly anyone else", async () => {
  await setClock("2040-06-13T18:00:00Z");
  const results = await measureSignals(2040, 8);
  const [abusive, honest] = [sumOf(results, ABUSIVE), sumOf(results, HONEST)];
  expect(Object.keys(results).toSorted()).toEqual([...ABUSIVE, ...HONEST].toSorted());
  expect(abusive.queued / abusive.accounts).toBeGreaterThanOrEqual(0.9);
  expect(honest.queued / honest.accounts).toBeLessThan(0.01);
}, 600_000);
