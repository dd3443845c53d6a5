import fc from "fast-check";
import { expect, test } from "vitest";
import { resolvePolicy } from "./policy";
import { COUNT_RULES, RATIO_RULES } from "./rules";
import { NO_TOTALS } from "./totals";
import { secondsUntilOpen } from "./wait";
import { calendarDay } from "./windows";

const NOW = Date.parse("2030-06-01T12:00:00.250Z");
const WINDOW_MS = 300_000;
const policy = resolvePolicy({ account: { maxNotFoundPer5min: 3, windows: { "5m": { minLookups: 3 } } } });
const lookups = fc.array(fc.record({ at: fc.integer({ min: NOW - WINDOW_MS + 1, max: NOW }), missing: fc.boolean() }), {
  minLength: 3,
  maxLength: 40,
  size: "max",
});

function totalsOf(events) {
  const missing = events.filter((event) => event.missing).length;
  return { ...NO_TOTALS, lookups: events.length, unresolved: missing, notFound: missing };
}

const windowAt = (events, now) => totalsOf(events.filter(({ at }) => at > now - WINDOW_MS));
const historyOf = (events) => ({
  latest: totalsOf(events),
  totalsAt: async (instants) => instants.map((instant) => totalsOf(events.filter(({ at }) => at <= instant))),
});

test("the wait for a count is exact, and stays so when an earlier answer is reused", async () => {
  const property = fc.asyncProperty(lookups, fc.nat(WINDOW_MS), async (events, laterMs) => {
    const missing = events.filter((event) => event.missing).sort((a, b) => b.at - a.at);
    fc.pre(missing.length >= 3);
    const opensAt = missing[2].at + WINDOW_MS;
    const ask = (now, hint?) => secondsUntilOpen(COUNT_RULES.maxNotFoundPer5min, policy, historyOf(events), now, hint);
    const seconds = await ask(NOW);
    expect(seconds).toBe(Math.ceil((opensAt - NOW) / 1000));
    const later = NOW + (laterMs % (opensAt - NOW));
    expect(await ask(later, NOW + seconds * 1000)).toBe(Math.ceil((opensAt - later) / 1000));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a ratio is open after its wait, within a sixtieth of the window of the first opening that lasts as long", async () => {
  const property = fc.asyncProperty(lookups, async (events) => {
    const isOpen = (now) => {
      const { lookups, unresolved } = windowAt(events, now);
      return lookups < 3 || unresolved * 10 <= lookups * 4;
    };
    fc.pre(!isOpen(NOW));
    const step = WINDOW_MS / 60;
    const changes = events.map(({ at }) => at + WINDOW_MS).sort((a, b) => a - b);
    const lasting = changes.find((start) => changes.filter((at) => at >= start && at < start + step).every(isOpen));
    const told = NOW + 1000 * (await secondsUntilOpen(RATIO_RULES["5m"].failure, policy, historyOf(events), NOW));
    expect(isOpen(told)).toBe(true);
    expect(told).toBeLessThanOrEqual(lasting + step);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  ["2030-06-02T02:59:59.999Z", "2030-06-01T03:00Z", "2030-06-02T03:00Z"],
  ["2030-06-02T03:00:00.000Z", "2030-06-02T03:00Z", "2030-06-03T03:00Z"],
  // Summer time began by skipping midnight, and ended by repeating the day's last hour.
  ["2018-11-04T02:59:59.999Z", "2018-11-03T03:00Z", "2018-11-04T03:00Z"],
  ["2018-11-04T03:00:00.000Z", "2018-11-04T03:00Z", "2018-11-05T02:00Z"],
  ["2019-02-17T02:30:00.000Z", "2019-02-16T02:00Z", "2019-02-17T03:00Z"],
  ["2019-02-17T03:00:00.000Z", "2019-02-17T03:00Z", "2019-02-18T03:00Z"],
])("in São Paulo, %s is in the day from %s to %s", async (now, start, end) => {
  expect(calendarDay(Date.parse(now))).toEqual({ start: Date.parse(start), end: Date.parse(end) });
  const seconds = await secondsUntilOpen(COUNT_RULES.maxLookupsPerDay, policy, historyOf([]), Date.parse(now));
  expect(seconds).toBe(Math.ceil((Date.parse(end) - Date.parse(now)) / 1000));
});
