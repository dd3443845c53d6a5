import { type Bucket, isOpen, secondsUntilTokens } from "@/lib/limits/bucket";
import type { Guard } from "@/lib/meter/measure";
import type { LookupAnswer } from "@/lib/providers/provider";
import { partnerRefusal, type Refusal } from "./refusal";

const PROBE_INTERVAL_MS = 30_000;
const BLOCK_RETRY_SECONDS = 60;

/** Null while the breaker is closed, or lets the next trip through as its probe. */
export function blockRefusal({ nextProbeAt }: Guard, now: number): Refusal | null {
  return nextProbeAt !== null && now < nextProbeAt ? partnerRefusal("PROVIDER_BLOCK", BLOCK_RETRY_SECONDS) : null;
}

export function pauseRefusal({ pausedUntil }: Guard, now: number): Refusal | null {
  if (pausedUntil === null || now >= pausedUntil) return null;
  return partnerRefusal("PROVIDER_RATE_LIMIT", Math.ceil((pausedUntil - now) / 1000));
}

/** What is not the account's own limit: the institution bucket, the provider's block and its rate limit. */
export function providerRefusal(institution: Bucket, guard: Guard, now: number, holdsProbe = false): Refusal | null {
  if (!isOpen(institution)) return partnerRefusal("INSTITUTION_BUCKET", secondsUntilTokens(institution, 1, now));
  return (holdsProbe ? null : blockRefusal(guard, now)) ?? pauseRefusal(guard, now);
}

export function probeClaimed(now: number): Partial<Guard> {
  return { nextProbeAt: now + PROBE_INTERVAL_MS };
}

/** What the provider's answer does to the account's breaker and pause, and the 429 that it means. */
export function reactionTo(
  answer: LookupAnswer,
  guard: Guard,
  wasProbe: boolean,
  now: number,
): { change?: Partial<Guard>; refusal?: Refusal } {
  switch (answer.outcome) {
    case "BLOCKED":
      return {
        change: guard.blockedAt === null ? { blockedAt: now, ...probeClaimed(now) } : undefined,
        refusal: partnerRefusal("PROVIDER_BLOCK", BLOCK_RETRY_SECONDS),
      };
    case "RATE_LIMITED": {
      const seconds = Math.min(60, Math.max(1, Math.ceil(answer.retryAfterSeconds ?? 5)));
      const pausedUntil = Math.max(guard.pausedUntil ?? 0, now + seconds * 1000);
      return { change: { pausedUntil }, refusal: partnerRefusal("PROVIDER_RATE_LIMIT", seconds) };
    }
    case "ERROR":
      return {};
    default:
      // A trip that left before the block says nothing of whether it has ended.
      return wasProbe ? { change: { blockedAt: null, nextProbeAt: null } } : {};
  }
}
