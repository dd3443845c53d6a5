const MAX_AMOUNT_CENTS = 1e11;

/** Reais as sent on the wire, in centavos; null unless above 0, up to 10⁹, with at most two decimals. */
export function parseAmountCents(reais: number | string): number | null {
  const match = /^(\d{1,10})(?:\.(\d{1,2}))?$/.exec(String(reais).trim());
  if (!match) return null;
  const cents = Number(match[1]) * 100 + Number((match[2] ?? "").padEnd(2, "0"));
  return cents > 0 && cents <= MAX_AMOUNT_CENTS ? cents : null;
}

export function toReais(cents: number | bigint): number {
  return Number(cents) / 100;
}
