const MINUTE = 60;
const HOUR = 60 * MINUTE;

/** The waits between attempts. They add up to more than the time that disables a failing endpoint. */
export const RETRY_SECONDS = [
  5,
  15,
  MINUTE,
  5 * MINUTE,
  30 * MINUTE,
  HOUR,
  2 * HOUR,
  5 * HOUR,
  10 * HOUR,
  14 * HOUR,
  20 * HOUR,
  24 * HOUR,
];

export const DISABLE_AFTER_DAYS = 3;

/** The wait after this many failures in a row, or null to give up. Up to a tenth more spreads a backlog's retries. */
export function retrySeconds(failureCount: number): number | null {
  const seconds = RETRY_SECONDS[failureCount - 1];
  return seconds === undefined ? null : seconds * (1 + Math.random() / 10);
}
