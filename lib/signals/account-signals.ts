import type { SignalKind } from "@/prisma/generated/enums";
import { type Activity, type KeyCounts, weekOf } from "./activity";
import { type Finding, provenShare, sighting } from "./finding";
import type { Evidence } from "./schemas";

type Detector = {
  kind: SignalKind;
  measure: (counts: KeyCounts) => Omit<Evidence, "seconds">;
  minCount: number;
  minShare: number;
  onlyIf?: (counts: KeyCounts) => boolean;
};

const DETECTORS: Detector[] = [
  {
    kind: "UNPAID_LOOKUPS",
    measure: ({ unpaid, paid, padded }) => ({ count: unpaid, total: unpaid + paid + padded }),
    minCount: 30,
    // The central bank's sign of a read attack: two lookups per payment.
    minShare: 0.5,
  },
  {
    kind: "MISSING_KEYS",
    measure: ({ missing, keys }) => ({ count: missing, total: keys }),
    minCount: 15,
    minShare: 0.12,
  },
  {
    kind: "RANGE_WALK",
    measure: ({ walked, walkedRanges, keys }) => ({ count: walked, total: keys, ranges: walkedRanges }),
    minCount: 15,
    minShare: 0,
  },
  {
    kind: "INSISTING",
    measure: ({ earlyRetries, refusals }) => ({ count: earlyRetries, total: refusals }),
    minCount: 50,
    minShare: 0,
  },
  {
    kind: "TINY_PAYMENTS",
    measure: ({ tinyPayments, realPayments }) => ({ count: tinyPayments, total: tinyPayments + realPayments }),
    minCount: 20,
    minShare: 0.15,
    // A marketplace checks new sellers with centavos too, but its ratio is good without them.
    onlyIf: ({ tinyPayments, unpaid, realPayments }) =>
      provenShare(tinyPayments + unpaid, tinyPayments + unpaid + realPayments) >= 0.4,
  },
  {
    kind: "PAYMENT_PROBING",
    measure: ({ missedByPayment, mismatched, paid, padded }) => ({
      count: missedByPayment + mismatched,
      total: missedByPayment + mismatched + paid + padded,
      mismatches: mismatched,
    }),
    minCount: 10,
    minShare: 0.15,
  },
];

/** Each detector reports the longest period in which it stands out: a short one shows what a long one dilutes. */
export function findAccountSignals(activity: Activity, tenantId: string): Finding[] {
  return DETECTORS.map(({ kind, measure, minCount, minShare, onlyIf = () => true }) => {
    const standing = activity.periods
      .filter(onlyIf)
      .map((counts) => ({ ...measure(counts), seconds: counts.seconds }))
      .filter(({ count, total }) => count >= minCount && provenShare(count, total) >= minShare);
    const evidence = standing.find(({ count }) => count === standing.at(-1)?.count);
    return {
      kind,
      targetId: activity.accountId,
      tenantId,
      seen: evidence && sighting(kind, evidence, minCount),
      residue: measure(weekOf(activity)).count,
    };
  });
}
