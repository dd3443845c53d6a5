import { WINDOW_MS } from "@/lib/limits/windows";
import type { Sql } from "@/lib/platform/database";

const PERIODS_MS = [WINDOW_MS["1h"], WINDOW_MS["24h"], WINDOW_MS["7d"]];
/** The most rows of each table that one reading takes, so that its cost does not grow with the account. */
const SAMPLE_ROWS = 10_000;
const TINY_PAYMENT_CENTS = 1_00;
/** Keys that make a range count as walked. Chance alone hardly ever puts so many in one. */
const WALKED_RANGE_KEYS = 5;

/** Distinct keys by what became of them: each is under one heading at most. */
export type KeyCounts = {
  /** Less than the period asked for when the sample was full. */
  seconds: number;
  keys: number;
  paid: number;
  /** Paid, but never more than a tiny amount. */
  padded: number;
  /** Found by the lookup route, and no payment followed. */
  unpaid: number;
  /** Not resolved, on the lookup route. */
  missing: number;
  /** Not resolved, by a payment. */
  missedByPayment: number;
  /** A payment named someone other than the owner. */
  mismatched: number;
  /** Of the keys without a real payment, those in walked ranges. */
  walked: number;
  walkedRanges: number;
  /** These count requests, not keys. */
  tinyPayments: number;
  realPayments: number;
  refusals: number;
  /** Refusals that came while the previous one's Retry-After was running. */
  earlyRetries: number;
};

export type Activity = {
  accountId: string;
  /** Shortest first. */
  periods: KeyCounts[];
  /** Keys without a real payment by range hash, for the fullest ranges. */
  ranges: Record<string, number>;
  dayTrips: number;
  dayNotFound: number;
  /** Of the table that had most. */
  rowsRead: number;
};

const inWeek = (column: string): string =>
  `${column} > from_epoch_ms($2::float8 - ${WINDOW_MS["7d"]}) AND ${column} <= from_epoch_ms($2)`;

// Lookups meet their payments by grouping, not by a join: the planner can't estimate these samples.
const READ_ACTIVITY = {
  name: "read-activity",
  text: `
    SELECT account.id AS "accountId", activity.* FROM unnest($1::text[]) AS account (id), LATERAL (
      WITH asked AS (
        SELECT at, key_hash, range_hash, origin, outcome FROM lookups
        WHERE account_id = account.id AND ${inWeek("at")}
        ORDER BY at DESC LIMIT ${SAMPLE_ROWS}),
      sent AS (
        SELECT created_at AS at, key_hash, amount_cents, status, error_code FROM payments
        WHERE account_id = account.id AND ${inWeek("created_at")}
        ORDER BY created_at DESC LIMIT ${SAMPLE_ROWS}),
      refused AS (
        SELECT at, at < lag(at + (retry_after_seconds - 1) * interval '1 second') OVER (ORDER BY at) AS early
        FROM (
          SELECT at, cause, retry_after_seconds FROM refusals
          WHERE account_id = account.id AND ${inWeek("at")}
          ORDER BY at DESC LIMIT ${SAMPLE_ROWS}) AS latest
        WHERE cause IN ('POLICY', 'PAYER_BUCKET')),
      keys AS (
        SELECT max(at) AS at, max(range_hash) AS range_hash, min(fate COLLATE "C") AS fate
        FROM (
          SELECT at, key_hash, range_hash, CASE
            WHEN outcome = 'FOUND' THEN CASE origin WHEN 'EXPLICIT' THEN '4 unpaid' ELSE '7 failed' END
            ELSE CASE origin WHEN 'EXPLICIT' THEN '5 missing' ELSE '6 missedByPayment' END END AS fate
          FROM asked WHERE outcome <> 'ERROR'
          UNION ALL
          SELECT at, key_hash, NULL, CASE
            WHEN status = 'FAILED' THEN '2 mismatched'
            WHEN amount_cents > ${TINY_PAYMENT_CENTS} THEN '1 paid' ELSE '3 padded' END
          FROM sent WHERE status <> 'FAILED' OR error_code = 'recipient_document_mismatch') AS events
        GROUP BY key_hash),
      wasted AS (
        SELECT at, range_hash FROM keys WHERE range_hash IS NOT NULL AND fate NOT IN ('1 paid', '7 failed')),
      periods AS (
        SELECT ms, greatest(
          from_epoch_ms($2::float8 - ms),
          (SELECT min(at) - interval '1 ms' FROM asked HAVING count(*) = ${SAMPLE_ROWS}),
          (SELECT min(at) - interval '1 ms' FROM sent HAVING count(*) = ${SAMPLE_ROWS})) AS edge
        FROM unnest($3::float8[]) AS ms)
      SELECT
        (SELECT json_agg(counts ORDER BY ms) FROM periods, LATERAL (
          SELECT ceil(($2::float8 - epoch_ms(edge)) / 1000) AS seconds, * FROM
            (SELECT count(*) AS keys,
              count(*) FILTER (WHERE fate = '1 paid') AS paid,
              count(*) FILTER (WHERE fate = '2 mismatched') AS mismatched,
              count(*) FILTER (WHERE fate = '3 padded') AS padded,
              count(*) FILTER (WHERE fate = '4 unpaid') AS unpaid,
              count(*) FILTER (WHERE fate = '5 missing') AS missing,
              count(*) FILTER (WHERE fate = '6 missedByPayment') AS "missedByPayment"
            FROM keys WHERE at > edge) AS fates,
            (SELECT coalesce(sum(size), 0) AS walked, count(*) AS "walkedRanges" FROM (
              SELECT count(*) AS size FROM wasted WHERE at > edge
              GROUP BY range_hash HAVING count(*) >= ${WALKED_RANGE_KEYS}) AS sizes) AS walks,
            (SELECT count(*) FILTER (WHERE amount_cents <= ${TINY_PAYMENT_CENTS}) AS "tinyPayments",
              count(*) FILTER (WHERE amount_cents > ${TINY_PAYMENT_CENTS}) AS "realPayments"
            FROM sent WHERE at > edge AND status <> 'FAILED') AS amounts,
            (SELECT count(*) AS refusals, count(*) FILTER (WHERE early) AS "earlyRetries"
            FROM refused WHERE at > edge) AS retries) AS counts) AS periods,
        (SELECT coalesce(json_object_agg(range_hash, size), '{}') FROM (
          SELECT range_hash, count(*) AS size FROM wasted
          GROUP BY range_hash HAVING count(*) > 1 ORDER BY size DESC, range_hash LIMIT 20) AS fullest) AS ranges,
        day.*,
        greatest((SELECT count(*) FROM asked), (SELECT count(*) FROM sent), (SELECT count(*) FROM refused))::int
          AS "rowsRead"
      FROM (
        SELECT count(*)::int AS "dayTrips", count(*) FILTER (WHERE outcome = 'NOT_FOUND')::int AS "dayNotFound"
        FROM asked
        WHERE at > from_epoch_ms($2::float8 - ${WINDOW_MS["24h"]}) AND outcome NOT IN ('ERROR', 'MALFORMED')) AS day
    ) AS activity`,
};

/** What became of the keys that each account asked about in the last hour, day and week. Reads only their hashes. */
export function readActivity(sql: Sql, accountIds: string[], now: number): Promise<Activity[]> {
  return sql<Activity>(READ_ACTIVITY, [accountIds, now, PERIODS_MS]);
}

export function weekOf({ periods }: Activity): KeyCounts {
  return periods.at(-1) as KeyCounts;
}

/** Keys that taught the account something and got no payment. */
export function wastedKeys(counts: KeyCounts): number {
  return counts.unpaid + counts.missing + counts.missedByPayment + counts.mismatched;
}
