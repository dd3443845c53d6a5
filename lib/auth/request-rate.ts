import { LRUCache } from "lru-cache";
import { config } from "@/lib/platform/config";
import { BaldeError } from "@/lib/platform/errors";
import { processWide } from "@/lib/platform/process-wide";

const BURST_MS = 2000;

/** For each key, the moment at which its whole burst is available again. */
const restoredAt = processWide("requestRates", () => new LRUCache<string, number>({ max: 50_000 }));

/** Holds one key to its request rate on this instance, before the request costs the database anything. */
export function spendRequest(secretHash: string): void {
  const perSecond = config().BALDE_REQUESTS_PER_SECOND;
  const now = performance.now();
  const owedMs = Math.max(0, (restoredAt().get(secretHash) ?? now) - now) + 1000 / perSecond;
  if (owedMs > BURST_MS) {
    throw new BaldeError("too_many_requests", `This API key may send ${perSecond} requests a second.`, {
      retryAfterSeconds: 1,
    });
  }
  restoredAt().set(secretHash, now + owedMs);
}
