import type { Outcome } from "./totals";

const REFILL_MS = 60_000;

export type Bucket = {
  capacity: number;
  refillPerMinute: number;
  tokens: number;
  /** Refills come each minute from here. Null while full. */
  refillFrom: number | null;
};

/** What a key that does not resolve costs a bucket. One that does costs 1. */
export type Tariff = { missCost: number };

export const PAYER_TARIFF: Tariff = { missCost: 20 };
export const INSTITUTION_TARIFF: Tariff = { missCost: 3 };

export function newPayerBucket(type: "CPF" | "CNPJ"): Bucket {
  const capacity = type === "CPF" ? 10 : 100;
  return { capacity, refillPerMinute: 2, tokens: capacity, refillFrom: null };
}

export function costOf(outcome: Outcome, tariff: Tariff): number {
  if (outcome === "ERROR") return 0;
  return outcome === "FOUND" ? 1 : tariff.missCost;
}

function withTokens(bucket: Bucket, tokens: number, refillFrom: number): Bucket {
  const { capacity, refillPerMinute } = bucket;
  return tokens >= capacity
    ? { capacity, refillPerMinute, tokens: capacity, refillFrom: null }
    : { capacity, refillPerMinute, tokens, refillFrom };
}

/** The bucket as it stands at `now`. */
export function refilled(bucket: Bucket, now: number): Bucket {
  if (bucket.refillFrom === null) return bucket;
  const refills = Math.floor((now - bucket.refillFrom) / REFILL_MS);
  if (refills <= 0) return bucket;
  return withTokens(bucket, bucket.tokens + refills * bucket.refillPerMinute, bucket.refillFrom + refills * REFILL_MS);
}

/** Takes tokens, or returns them if `cost` is negative. The debt never passes that of one miss on the last token. */
export function charged(bucket: Bucket, cost: number, tariff: Tariff, now: number): Bucket {
  const current = refilled(bucket, now);
  return withTokens(current, Math.max(current.tokens - cost, 1 - tariff.missCost), current.refillFrom ?? now);
}

export type BucketSize = Pick<Bucket, "capacity" | "refillPerMinute">;

/** What was spent stays spent, and the refill keeps its phase. */
export function resized(bucket: Bucket, size: BucketSize, tariff: Tariff, now: number): Bucket {
  const { capacity, tokens, refillFrom } = refilled(bucket, now);
  const full = {
    capacity: size.capacity,
    refillPerMinute: size.refillPerMinute,
    tokens: size.capacity,
    refillFrom: null,
  };
  return withTokens(full, charged(full, capacity - tokens, tariff, now).tokens, refillFrom ?? now);
}

/** Takes a bucket that is already refilled. */
export function isOpen(bucket: Bucket): boolean {
  return bucket.tokens >= 1;
}

/** Whole seconds until the bucket holds `tokens`, given no traffic. */
export function secondsUntilTokens(bucket: Bucket, tokens: number, now: number): number {
  const current = refilled(bucket, now);
  if (current.tokens >= tokens || current.refillFrom === null) return 0;
  const refills = Math.ceil((tokens - current.tokens) / current.refillPerMinute);
  return Math.ceil((current.refillFrom + refills * REFILL_MS - now) / 1000);
}
