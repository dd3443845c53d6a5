import { RateLimiterPrisma, RateLimiterRes } from "rate-limiter-flexible";
import { keyedHash } from "@/lib/platform/crypto";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { processWide } from "@/lib/platform/process-wide";

const PERIOD_SECONDS = 15 * 60;

/** Failures allowed in a period. The wider limit lets a user in while a stranger elsewhere is being refused. */
export const FAILURES_FROM_ONE_PLACE = 8;
export const FAILURES_FROM_ANYWHERE = 24;

const limiters = processWide("signInLimiters", () => {
  const limiter = (keyPrefix: string, points: number): RateLimiterPrisma =>
    new RateLimiterPrisma({
      storeClient: prisma(),
      tableName: "signInAttempts",
      duration: PERIOD_SECONDS,
      keyPrefix,
      points,
    });
  return { place: limiter("place", FAILURES_FROM_ONE_PLACE), user: limiter("user", FAILURES_FROM_ANYWHERE) };
});

/**
 * Runs a check of a user's password or code, which throws if it fails. The attempt is counted first, in the database,
 * so that neither parallel guesses nor other instances get more of them.
 */
export async function throttled<Result>(
  purpose: string,
  email: string,
  place: string,
  check: () => Promise<Result>,
): Promise<Result> {
  const placeKey = keyedHash(`attempt:${purpose}`, `${email} ${place}`);
  const userKey = keyedHash(`attempt:${purpose}`, email);
  try {
    await limiters().place.consume(placeKey);
    await limiters().user.consume(userKey);
  } catch (refusal) {
    if (!(refusal instanceof RateLimiterRes)) throw refusal;
    throw new BaldeError("too_many_requests", "Too many failed attempts.", {
      reason: "too_many_attempts",
      retryAfterSeconds: Math.ceil(refusal.msBeforeNext / 1000),
    });
  }
  const result = await check();
  await Promise.all([limiters().place.delete(placeKey), limiters().user.delete(userKey)]);
  return result;
}
