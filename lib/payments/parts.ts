export const PART_CENTS = 1_500_000;
export const MAX_PARTS = 1000;

/** BigPix: the fewest parts of at most R$ 15,000.00. */
export function splitIntoParts(amountCents: number): number[] {
  const count = Math.ceil(amountCents / PART_CENTS);
  return Array.from({ length: count }, (_, part) => Math.min(PART_CENTS, amountCents - part * PART_CENTS));
}
