import { withCheckDigits } from "@/lib/pix/document";
import type { KeyType } from "@/lib/pix/key";

/** What makes the sandbox leave the happy path. Pure, so that screens can import it too. */

/** Any other well-formed key is found as well. */
export const SANDBOX_KEYS = {
  found: "maria@sandbox.example",
  notFound: "missing@sandbox.example",
  rejected: "rejected@sandbox.example",
  /** Blocks the account's lookups for SANDBOX_BLOCK_SECONDS. */
  blocked: "blocked@sandbox.example",
  rateLimited: "rate-limited@sandbox.example",
  error: "error@sandbox.example",
  /** Found after SANDBOX_SLOW_SECONDS. */
  slow: "slow@sandbox.example",
  timeout: "timeout@sandbox.example",
  /** Found, with `maxAgeSeconds: 0`. */
  uncacheable: "no-cache@sandbox.example",
} as const;

/** The amount of one transfer. Any other completes at once. */
export const SANDBOX_AMOUNTS_CENTS = {
  failed: 400_01,
  technicalFailure: 400_02,
  /** Pending for SANDBOX_PENDING_SECONDS, then completed. */
  pending: 400_03,
  pendingThenFailed: 400_04,
  /** The money moves, but the first answer never arrives. */
  lostAnswer: 400_05,
} as const;

/** BigPix sends R$ 15,000.00 twice, which complete, and a remainder, which fails. */
export const SANDBOX_PARTIAL_BIGPIX_CENTS = 2 * 15_000_00 + SANDBOX_AMOUNTS_CENTS.failed;

export const SANDBOX_BLOCK_SECONDS = 45;
export const SANDBOX_RATE_LIMIT_SECONDS = 5;
export const SANDBOX_SLOW_SECONDS = 3;
export const SANDBOX_PENDING_SECONDS = 15;

/** Every key that starts so is missing. */
export const MISSING_KEY_PREFIXES = {
  CPF: "404",
  CNPJ: "404",
  PHONE: "+55119404",
  EMAIL: "missing",
  EVP: "40400000-",
} as const satisfies Record<KeyType, string>;

const FOUND_KEY_PREFIXES = {
  CPF: "200",
  CNPJ: "200",
  PHONE: "+55119200",
  EMAIL: "cliente",
  EVP: "20000000-",
} as const satisfies Record<KeyType, string>;

function numberedKey(keyType: KeyType, prefix: string, n: number): string {
  const digits = (length: number): string => String(n).padStart(length, "0").slice(-length);
  switch (keyType) {
    case "CPF":
      return withCheckDigits(keyType, prefix + digits(6));
    case "CNPJ":
      return withCheckDigits(keyType, prefix + digits(9));
    case "PHONE":
      return prefix + digits(5);
    case "EMAIL":
      return `${prefix}-${n}@sandbox.example`;
    case "EVP":
      return `${prefix}0000-4000-8000-${digits(12)}`;
  }
}

/** The nth key that the sandbox does not find. Phones repeat after 10⁵ and CPFs after 10⁶; e-mails never do. */
export function missingKey(keyType: KeyType, n: number): string {
  return numberedKey(keyType, MISSING_KEY_PREFIXES[keyType], n);
}

/** The nth key of a series that the sandbox finds. It repeats as `missingKey` does. */
export function foundKey(keyType: KeyType, n: number): string {
  return numberedKey(keyType, FOUND_KEY_PREFIXES[keyType], n);
}
