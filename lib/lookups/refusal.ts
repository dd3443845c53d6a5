import { type Closure, longestWait } from "@/lib/limits/closures";
import type { Measurement } from "@/lib/limits/usage";
import type { Failure } from "@/lib/platform/errors";
import type { RefusalCause } from "@/prisma/generated/enums";

/** The cited window as it stood. */
export type RefusalNumbers = { lookups: number; unresolved: number; transfers: number; minLookups: number | null };

/** Why a lookup or a payment gets a 429. The rule's fields are null when the limit is not the account's. */
export type Refusal = {
  cause: RefusalCause;
  errorCode: "dict_lookup_limit_exceeded" | "dict_token_bucket_empty" | "partner_rate_limited";
  message: string;
  rule: Closure["rule"] | null;
  window: Closure["window"];
  measured: number | null;
  limit: number | null;
  retryAfterSeconds: number;
  numbers: RefusalNumbers | null;
};

export function isAccountsOwnLimit({ cause }: Refusal): boolean {
  return cause === "POLICY" || cause === "PAYER_BUCKET";
}

/** Takes the closed limits that bind the request, one or more. It cites the first and waits for them all. */
export function limitRefusal(closures: Closure[], { policy, spans }: Measurement): Refusal {
  const cited = closures[0] as Closure;
  const retryAfterSeconds = longestWait(closures);
  const { window } = cited;
  if (window === null) {
    return { cause: "PAYER_BUCKET", errorCode: "dict_token_bucket_empty", numbers: null, ...cited, retryAfterSeconds };
  }
  const { lookups, unresolved, transfers } = spans[window];
  const isRatio = window !== "60s" && window !== "day" && cited.rule !== "maxNotFoundPer5min";
  const numbers = { lookups, unresolved, transfers, minLookups: isRatio ? policy.windows[window].minLookups : null };
  return { cause: "POLICY", errorCode: "dict_lookup_limit_exceeded", numbers, ...cited, retryAfterSeconds };
}

const PARTNER_MESSAGES = {
  INSTITUTION_BUCKET: "The institution's allowance of DICT lookups is used up for now.",
  PROVIDER_BLOCK: "The provider has temporarily blocked this account's key lookups.",
  PROVIDER_RATE_LIMIT: "The provider is limiting the rate of key lookups.",
};

export function partnerRefusal(cause: keyof typeof PARTNER_MESSAGES, retryAfterSeconds: number): Refusal {
  return {
    cause,
    errorCode: "partner_rate_limited",
    message: `${PARTNER_MESSAGES[cause]} No limit of this account's policy closed.`,
    rule: null,
    window: null,
    measured: null,
    limit: null,
    retryAfterSeconds,
    numbers: null,
  };
}

export function refusalFailure(refusal: Refusal): Failure {
  const { cause, errorCode: code, message, rule, window, measured, limit, retryAfterSeconds } = refusal;
  if (isAccountsOwnLimit(refusal))
    return { code, message, details: { rule, window, measured, limit, retryAfterSeconds } };
  const source = cause === "PROVIDER_BLOCK" ? "provider-guard" : undefined;
  return { code, message, details: { retryAfterSeconds, source } };
}
