import { seal, unseal } from "@/lib/platform/crypto";
import type { Sql } from "@/lib/platform/database";
import type { Failure } from "@/lib/platform/errors";
import { failure } from "@/lib/platform/errors";
import type { FoundAnswer } from "@/lib/providers/provider";

const MINUTE_MS = 60_000;
const CACHE_MS = 24 * 60 * MINUTE_MS;
const FIRST_PAYMENT_MS = 10 * MINUTE_MS;
const DENIAL_MS = 15 * MINUTE_MS;
const REPEATED_DENIAL_MS = 30 * MINUTE_MS;
/** How long the provider's denial makes the next one a repeat. */
export const DENIAL_MEMORY_MS = 120 * MINUTE_MS;

/** One account's copy of the directory's answer. Times are epoch milliseconds. */
export type CacheEntry = {
  sealedAnswer: string;
  endToEndId: string;
  tripAt: number;
  expiresAt: number;
  /** Whether a payment has taken the trip's token and end-to-end id. */
  used: boolean;
};

/** The fleet's memory that the directory has no such key. */
export type Denial = { deniedAt: number; expiresAt: number };

export type KeyQuestion = { accountId: string; keyHash: string };
export type KeyMemory = { entry: CacheEntry | null; denial: Denial | null };

function sealAnswer(answer: FoundAnswer): string {
  return seal("directory-answer", answer);
}

export function openAnswer(sealedAnswer: string): FoundAnswer {
  return unseal("directory-answer", sealedAnswer);
}

export function newCacheEntry(answer: FoundAnswer, endToEndId: string, now: number): CacheEntry {
  const lifeMs = Math.min(CACHE_MS, (answer.maxAgeSeconds ?? Number.POSITIVE_INFINITY) * 1000);
  return {
    sealedAnswer: sealAnswer(answer),
    endToEndId,
    tripAt: now,
    expiresAt: now + Math.floor(lifeMs),
    used: false,
  };
}

export function servesLookup(entry: CacheEntry | null, now: number): entry is CacheEntry {
  return entry !== null && now < entry.expiresAt;
}

/** However short its life, an answer serves its own first payment. */
export function servesPaymentsUntil(entry: CacheEntry): number {
  return entry.used ? entry.expiresAt : Math.max(entry.expiresAt, entry.tripAt + FIRST_PAYMENT_MS);
}

export function denialAfter(previous: Denial | null, now: number): Denial {
  if (previous && now < previous.expiresAt) return { deniedAt: now, expiresAt: previous.expiresAt };
  const repeated = previous !== null && now - previous.deniedAt <= DENIAL_MEMORY_MS;
  return { deniedAt: now, expiresAt: now + (repeated ? REPEATED_DENIAL_MS : DENIAL_MS) };
}

/** The answer that a live denial record gives. */
export function deniedFailure(denial: Denial | null, now: number): Failure | null {
  if (!denial || now >= denial.expiresAt) return null;
  const retryAfterSeconds = Math.ceil((denial.expiresAt - now) / 1000);
  return failure("pix_key_not_found", { retryAfterSeconds, source: "provider-guard", cached: true });
}

const READ_KEYS = {
  name: "read-key-memory",
  text: `
    SELECT epoch_ms(balde_now()) AS now, json_agg(json_build_object(
      'entry', (
        SELECT json_build_object('sealedAnswer', sealed_answer, 'endToEndId', end_to_end_id, 'tripAt', epoch_ms(trip_at),
          'expiresAt', epoch_ms(expires_at), 'used', used)
        FROM cache_entries WHERE key_hash = asked.key_hash AND account_id = asked.account_id),
      'denial', (
        SELECT json_build_object('deniedAt', epoch_ms(denied_at), 'expiresAt', epoch_ms(expires_at))
        FROM denials WHERE key_hash = asked.key_hash)
    ) ORDER BY asked.position) AS memories
    FROM unnest($1::text[], $2::text[]) WITH ORDINALITY AS asked (account_id, key_hash, position)`,
};

type KeyMemories = { now: number; memories: KeyMemory[] };

/** Takes one question or more. What it returns may have expired. */
export async function readKeyMemories(sql: Sql, questions: KeyQuestion[]): Promise<KeyMemories> {
  const values = [questions.map((question) => question.accountId), questions.map((question) => question.keyHash)];
  return (await sql<KeyMemories>(READ_KEYS, values))[0] as KeyMemories;
}
