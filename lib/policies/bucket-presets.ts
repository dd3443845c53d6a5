import { type BucketSize, newPayerBucket } from "@/lib/limits/bucket";

const size = (capacity: number, refillPerMinute: number): BucketSize => ({ capacity, refillPerMinute });

/** The central bank's categories of participants. */
export const INSTITUTION_PRESETS: Record<string, BucketSize> = {
  A: size(50_000, 25_000),
  B: size(40_000, 20_000),
  C: size(30_000, 15_000),
  D: size(16_000, 8_000),
  E: size(5_000, 2_500),
  F: size(500, 250),
  G: size(250, 25),
  H: size(50, 2),
};

export const PAYER_PRESETS: Record<string, BucketSize> = {
  centralBankCompany: size(1_000, 20),
  centralBankPerson: size(100, 2),
  startingCnpj: newPayerBucket("CNPJ"),
  startingCpf: newPayerBucket("CPF"),
};
