import fc from "fast-check";
import { expect, test } from "vitest";
import { addTotals, NO_TOTALS, ONE_REFUSAL, ONE_TRANSFER, totalsOfLookup } from "@/lib/limits/totals";
import { SPANS, spanEdge } from "@/lib/limits/windows";
import { MemoryHistory } from "./history";

const CHANGES = [ONE_TRANSFER, ONE_REFUSAL, totalsOfLookup("NOT_FOUND", true), totalsOfLookup("FOUND", false)];
const GAPS_MS = [0, 1, 59_999, 60_000, 300_000, 3_600_000, 86_400_000, 7 * 86_400_000];
const step = fc.record({ gapMs: fc.constantFrom(...GAPS_MS), change: fc.constantFrom(...CHANGES) });

test("every span and every past instant equals a recount of the events", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 70, maxLength: 120 }), async (steps) => {
      const history = new MemoryHistory();
      const events = [];
      const recount = (isIn) => events.filter(isIn).reduce((sum, { change }) => addTotals(sum, change), NO_TOTALS);
      let now = Date.UTC(2030, 0, 1, 3);
      for (const { gapMs, change } of steps) {
        now += gapMs;
        events.push({ at: now, change });
        history.add(now, change);
        const recounted = SPANS.map((span) => [span, recount(({ at }) => at > spanEdge(span, now))]);
        expect(history.spansAt(now)).toEqual(Object.fromEntries(recounted));
      }
      const instants = events.flatMap(({ at }) => [at - 1, at]);
      expect(await history.totalsAt(instants)).toEqual(instants.map((instant) => recount(({ at }) => at <= instant)));
    }),
    { seed: 1, numRuns: 10 },
  );
});
