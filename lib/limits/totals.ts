import type { Span } from "./windows";

/** What an account has done, either since it was created or within one span. */
export type Totals = {
  /** Counted lookups. */
  lookups: number;
  unresolved: number;
  notFound: number;
  /** Completed payments. */
  transfers: number;
  refused: number;
  /** Payments' lookups that the policy does not count. */
  uncounted: number;
};

export type SpanTotals = Record<Span, Totals>;

export type Origin = "EXPLICIT" | "PIX_OUT";
export type Outcome = "FOUND" | "NOT_FOUND" | "REJECTED" | "MALFORMED" | "ERROR";

export const NO_TOTALS: Readonly<Totals> = {
  lookups: 0,
  unresolved: 0,
  notFound: 0,
  transfers: 0,
  refused: 0,
  uncounted: 0,
};
export const ONE_TRANSFER: Readonly<Totals> = { ...NO_TOTALS, transfers: 1 };
export const ONE_REFUSAL: Readonly<Totals> = { ...NO_TOTALS, refused: 1 };

export function addTotals(base: Totals, more: Totals, times = 1): Totals {
  return {
    lookups: base.lookups + more.lookups * times,
    unresolved: base.unresolved + more.unresolved * times,
    notFound: base.notFound + more.notFound * times,
    transfers: base.transfers + more.transfers * times,
    refused: base.refused + more.refused * times,
    uncounted: base.uncounted + more.uncounted * times,
  };
}

// Not `addTotals` by -1: that makes negative zeros, which turn these small integers into boxed doubles.
export function subtractTotals(later: Totals, earlier: Totals): Totals {
  return {
    lookups: later.lookups - earlier.lookups,
    unresolved: later.unresolved - earlier.unresolved,
    notFound: later.notFound - earlier.notFound,
    transfers: later.transfers - earlier.transfers,
    refused: later.refused - earlier.refused,
    uncounted: later.uncounted - earlier.uncounted,
  };
}

export function isCounted(origin: Origin, outcome: Outcome, enforcedOnPixOut: boolean): boolean {
  return outcome !== "ERROR" && (origin === "EXPLICIT" || enforcedOnPixOut);
}

/** What one settled lookup adds. */
export function totalsOfLookup(outcome: Outcome, counted: boolean): Totals {
  if (!counted) return { ...NO_TOTALS, uncounted: outcome === "ERROR" ? 0 : 1 };
  return {
    ...NO_TOTALS,
    lookups: 1,
    unresolved: outcome === "FOUND" ? 0 : 1,
    notFound: outcome === "NOT_FOUND" ? 1 : 0,
  };
}
