import { recordOf } from "@/lib/limits/policy";
import { addTotals, NO_TOTALS, type SpanTotals, subtractTotals, type Totals } from "@/lib/limits/totals";
import type { History } from "@/lib/limits/wait";
import { SPANS, spanEdge, WINDOW_MS } from "@/lib/limits/windows";

const FIELDS = 6;

// A replay goes through the same days once per account, and time-zone arithmetic would be most of its cost.
const dayEdgeOfHour = new Map<number, number>();

function dayEdge(now: number): number {
  const hour = Math.floor(now / WINDOW_MS["1h"]);
  if (!dayEdgeOfHour.has(hour)) dayEdgeOfHour.set(hour, spanEdge("day", now));
  return dayEdgeOfHour.get(hour) as number;
}

/**
 * One account's running totals in memory, as the meter keeps them in the database. Time only goes forward.
 * Rows live in typed arrays, so that millions of them cost the garbage collector nothing.
 */
export class MemoryHistory implements History {
  latest: Totals = NO_TOTALS;
  /** Row 0 stands for all the time before the first event. */
  private lastRow = 0;
  private times = new Float64Array(64);
  private totals = new Int32Array(64 * FIELDS);
  private readonly spans: SpanTotals = recordOf(SPANS, () => NO_TOTALS);
  /** For each span, the last row at or before its edge. */
  private readonly edges = SPANS.map((span) => ({
    span,
    ms: span === "day" ? 0 : WINDOW_MS[span],
    row: 0,
    totals: NO_TOTALS,
  }));

  add(at: number, change: Totals): void {
    this.latest = addTotals(this.latest, change);
    if (this.times[this.lastRow] !== at) this.lastRow += 1;
    if (this.lastRow === this.times.length) this.grow();
    const { lookups, unresolved, notFound, transfers, refused, uncounted } = this.latest;
    this.times[this.lastRow] = at;
    this.totals.set([lookups, unresolved, notFound, transfers, refused, uncounted], this.lastRow * FIELDS);
  }

  /** The totals within each span. The object is reused by the next call. */
  spansAt(now: number): SpanTotals {
    for (const edge of this.edges) {
      const instant = edge.ms ? now - edge.ms : dayEdge(now);
      let { row } = edge;
      while (row < this.lastRow && (this.times[row + 1] as number) <= instant) row += 1;
      if (row !== edge.row) {
        edge.row = row;
        edge.totals = this.totalsOf(row);
      }
      this.spans[edge.span] = subtractTotals(this.latest, edge.totals);
    }
    return this.spans;
  }

  readonly totalsAt = async (instants: number[]): Promise<Totals[]> =>
    instants.map((instant) => {
      let [low, high] = [0, this.lastRow + 1];
      while (high - low > 1) {
        const middle = (low + high) >>> 1;
        if ((this.times[middle] as number) <= instant) low = middle;
        else high = middle;
      }
      return this.totalsOf(low);
    });

  rows(): { at: number; totals: Totals }[] {
    return Array.from(this.times.subarray(1, this.lastRow + 1), (at, row) => ({ at, totals: this.totalsOf(row + 1) }));
  }

  private totalsOf(row: number): Totals {
    const { totals } = this;
    const first = row * FIELDS;
    return {
      lookups: totals[first] as number,
      unresolved: totals[first + 1] as number,
      notFound: totals[first + 2] as number,
      transfers: totals[first + 3] as number,
      refused: totals[first + 4] as number,
      uncounted: totals[first + 5] as number,
    };
  }

  private grow(): void {
    const { times, totals } = this;
    this.times = new Float64Array(times.length * 2);
    this.times.set(times);
    this.totals = new Int32Array(totals.length * 2);
    this.totals.set(totals);
  }
}
