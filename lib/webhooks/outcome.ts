/** Why an attempt got no answer. */
export const ATTEMPT_ERRORS = [
  "timeout",
  "name_not_found",
  "address_refused",
  "tls_failed",
  "connection_failed",
] as const;
export type AttemptError = (typeof ATTEMPT_ERRORS)[number];

export type Outcome = { statusCode: number | null; error: AttemptError | null; durationMs: number; response: string };

export function isDelivered({ statusCode }: Pick<Outcome, "statusCode">): boolean {
  return statusCode !== null && statusCode >= 200 && statusCode < 300;
}
