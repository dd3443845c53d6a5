import type { SignalKind } from "@/prisma/generated/enums";
import type { Evidence } from "./schemas";

/** One kind of signal, looked for in one account or tenant. */
export type Finding = {
  kind: SignalKind;
  targetId: string;
  tenantId: string;
  /** Absent when nothing stands out. */
  seen?: { score: number; evidence: Evidence };
  /** What the signal counts, over its longest period. A past signal stays in the queue until this halves. */
  residue: number;
};

/** The least score of each kind: higher for those that no honest use explains. */
const BASE_SCORES: Record<SignalKind, number> = {
  SPREAD_SCAN: 80,
  RANGE_WALK: 70,
  OVERDUE_WARNING: 65,
  PAYMENT_PROBING: 55,
  TINY_PAYMENTS: 55,
  MISSING_KEYS: 50,
  UNPAID_LOOKUPS: 40,
  INSISTING: 30,
};

/** Ten points more for each tenfold of the smallest count that raises the signal, up to twenty. */
export function sighting(kind: SignalKind, evidence: Evidence, minCount: number): Finding["seen"] {
  const size = Math.min(2, Math.log10(evidence.count / minCount));
  return { score: Math.round(BASE_SCORES[kind] + 10 * size), evidence };
}

const Z_99 = 2.33;

/** The share that the sample proves with 99% confidence (Wilson's lower bound): 3 of 4 proves less than 300 of 400. */
export function provenShare(count: number, total: number): number {
  if (total === 0) return 0;
  const margin = Z_99 * Math.sqrt((count * (total - count)) / total + Z_99 ** 2 / 4);
  return (count + Z_99 ** 2 / 2 - margin) / (total + Z_99 ** 2);
}
