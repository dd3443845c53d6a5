import type { Measurement } from "@/lib/limits/usage";
import type { ErrorDetails } from "@/lib/platform/errors";

/** What is left of the limits that can be told as a quota, at the moment of an answer. */
export type Allowance = Record<"minute" | "notFound" | "day" | "bucket", { quota: number; left: number }>;

export function allowanceOf({ policy, spans, bucket }: Measurement): Allowance {
  const of = (quota: number, used: number): Allowance["day"] => ({ quota, left: Math.max(0, quota - used) });
  return {
    minute: of(policy.maxLookupsPerMinute, spans["60s"].lookups),
    notFound: of(policy.maxNotFoundPer5min, spans["5m"].notFound),
    day: of(policy.maxLookupsPerDay, spans.day.lookups),
    bucket: of(bucket.capacity, bucket.capacity - bucket.tokens),
  };
}

/** The IETF `RateLimit-Policy` and `RateLimit` fields. A 429's details add the cited rule and its wait. */
export function rateLimitHeaders(
  { minute, notFound, day, bucket }: Allowance,
  refused?: ErrorDetails,
): Record<string, string> {
  const left = {
    maxLookupsPerMinute: `r=${minute.left}`,
    maxNotFoundPer5min: `r=${notFound.left}`,
    maxLookupsPerDay: `r=${day.left}`,
    payerBucket: `r=${bucket.left}`,
    ...(typeof refused?.rule === "string" && { [refused.rule]: `r=0;t=${refused.retryAfterSeconds}` }),
  };
  return {
    "ratelimit-policy": `"maxLookupsPerMinute";q=${minute.quota};w=60, "maxNotFoundPer5min";q=${notFound.quota};w=300, "maxLookupsPerDay";q=${day.quota};w=86400, "payerBucket";q=${bucket.quota}`,
    ratelimit: Object.entries(left)
      .map(([name, value]) => `"${name}";${value}`)
      .join(", "),
  };
}
