import type { Policy } from "./policy";
import { isClosed, type Rule } from "./rules";
import { subtractTotals, type Totals } from "./totals";
import { calendarDay, WINDOW_MS } from "./windows";

/** An account's running totals: the latest, and as they stood at any instants. */
export type History = { latest: Totals; totalsAt: (instants: number[]) => Promise<Totals[]> };

const STEPS = 60;

/**
 * Whole seconds until a closed rule is open, given no new traffic. A ratio can open and close again as its window
 * slides, so the window is scanned in sixty steps, and the first step that opens is scanned again, down to the second.
 * `expectedAt`, an earlier answer for the same totals and limits, is checked first and spares the scan.
 */
export async function secondsUntilOpen(
  rule: Rule,
  policy: Policy,
  history: History,
  now: number,
  expectedAt?: number,
): Promise<number> {
  if (rule.window === "day") return Math.ceil((calendarDay(now).end - now) / 1000);
  const windowMs = WINDOW_MS[rule.window];

  async function firstOpen(waits: number[]): Promise<number | undefined> {
    const edges = await history.totalsAt(waits.map((seconds) => now + seconds * 1000 - windowMs));
    return waits[edges.findIndex((edge) => !isClosed(rule, policy, subtractTotals(history.latest, edge)))];
  }

  if (expectedAt !== undefined && expectedAt > now) {
    const expected = Math.ceil((expectedAt - now) / 1000);
    const confirmed = await firstOpen([expected - 1, expected]);
    if (confirmed) return confirmed;
  }

  let closedAt = 0;
  let openAt = windowMs / 1000;
  while (openAt - closedAt > 1) {
    const step = Math.ceil((openAt - closedAt) / STEPS);
    // Steps are fixed to the clock, not to `now`, so that asking again a moment later finds the same opening.
    const first = closedAt + step - ((Math.floor(now / 1000) + closedAt) % step);
    const waits = Array.from({ length: Math.ceil((openAt - first) / step) }, (_, index) => first + index * step);
    openAt = (await firstOpen(waits)) ?? openAt;
    closedAt = waits.findLast((seconds) => seconds < openAt) ?? closedAt;
  }
  return openAt;
}
