import { gatewaySql } from "@/lib/platform/gateway-pool";
import type { Lease } from "./leases";
import { isDelivered, type Outcome } from "./outcome";
import { DISABLE_AFTER_DAYS, retrySeconds } from "./retry-schedule";

export type Attempt = { id: string; lease: Lease; outcome: Outcome };

/**
 * Safe to run twice. An event changes only under its own lease. An endpoint's row changes only when its health does,
 * and is skipped when locked, since its next attempt will say the same.
 */
const RECORD = {
  name: "record-webhook-attempts",
  text: `
    WITH attempt AS MATERIALIZED (
      SELECT * FROM json_to_recordset($1::json) AS attempt (
        id text, "endpointId" text, url text, "eventId" text, type text, "leaseId" text, at float8, "durationMs" int,
        "statusCode" int, error text, response text, status webhook_event_status, "retrySeconds" float8)
    ), logged AS (
      INSERT INTO webhook_attempts (id, endpoint_id, event_id, event_type, at, duration_ms, status_code, error, response)
      SELECT id, "endpointId", "eventId", type, from_epoch_ms(at), "durationMs", "statusCode", error, response
      FROM attempt ON CONFLICT DO NOTHING
    ), released AS (
      UPDATE webhook_events event
      SET status = attempt.status, lease_id = NULL, due_at = now() + make_interval(secs => attempt."retrySeconds"),
        attempt_count = attempt_count + 1, failure_count = failure_count + (attempt.status <> 'DELIVERED')::int
      FROM attempt
      WHERE event.id = ANY (ARRAY(SELECT "eventId" FROM attempt))
        AND (event.id = "eventId" AND event.endpoint_id = "endpointId" AND event.lease_id = "leaseId") IS TRUE
    ), health AS (
      SELECT changed.* FROM (
        SELECT "endpointId", url, bool_or(status = 'DELIVERED') AS works, bool_or("statusCode" = 410) AS is_gone
        FROM attempt GROUP BY "endpointId", url
      ) seen, LATERAL (
        SELECT id, next.* FROM webhook_endpoints, LATERAL (SELECT
          CASE WHEN NOT works THEN coalesce(failing_since, now()) END AS since,
          CASE WHEN is_gone THEN 'GONE'
            WHEN NOT works AND failing_since < now() - interval '${DISABLE_AFTER_DAYS} days' THEN 'FAILING'
          END::webhook_disabled_reason AS reason) next
        WHERE id = seen."endpointId" AND url = seen.url AND disabled_reason IS NULL
          AND (next.reason IS NOT NULL OR next.since IS DISTINCT FROM failing_since)
        FOR NO KEY UPDATE OF webhook_endpoints SKIP LOCKED) changed
    )
    UPDATE webhook_endpoints endpoint
    SET failing_since = health.since, disabled_reason = health.reason,
      disabled_at = CASE WHEN health.reason IS NOT NULL THEN balde_now() END
    FROM health WHERE endpoint.id = health.id`,
};

function whatFollows({ lease, outcome }: Attempt): { status: string; retrySeconds: number | null } {
  if (isDelivered(outcome)) return { status: "DELIVERED", retrySeconds: null };
  const seconds = retrySeconds(lease.failureCount + 1);
  return { status: seconds === null ? "FAILED" : "PENDING", retrySeconds: seconds };
}

/** Logs the attempts, ends or reschedules their events, and disables the endpoints that are gone or keep failing. */
export async function recordAttempts(attempts: Attempt[]): Promise<void> {
  if (attempts.length === 0) return;
  const rows = attempts.map((attempt) => {
    const { queue, eventId, type, leaseId, at } = attempt.lease;
    const { endpointId, url } = queue;
    return { id: attempt.id, endpointId, url, eventId, type, leaseId, at, ...attempt.outcome, ...whatFollows(attempt) };
  });
  await gatewaySql(RECORD, [JSON.stringify(rows)]);
}
