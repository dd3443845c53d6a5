import type { Origin, Outcome } from "@/lib/limits/totals";
import { pool } from "@/lib/platform/database";

export type EventKind =
  { type: "payment" } | { type: "lookup"; origin: Origin; outcome: Outcome } | { type: "refusal"; origin: Origin };

const ORIGINS = ["EXPLICIT", "PIX_OUT"] as const;
const OUTCOMES = ["FOUND", "REJECTED", "MALFORMED", "NOT_FOUND"] as const;

/**
 * An event travels as one number: its millisecond times 16, plus its index here. The order within a millisecond is not
 * recorded, so this list settles it in the account's favour.
 */
export const EVENT_KINDS: readonly EventKind[] = [
  { type: "payment" },
  ...OUTCOMES.flatMap((outcome) => ORIGINS.map((origin): EventKind => ({ type: "lookup", origin, outcome }))),
  ...ORIGINS.map((origin): EventKind => ({ type: "refusal", origin })),
];
export const KINDS_PER_MS = 16;
/** Few, so that the database never holds a core for long, and rests when the replay does. */
const CHUNKS_PER_FETCH = 10;

// A payment can complete long after it was created, but the lower bound on created_at is what lets the index serve.
const DECLARE_EVENTS = `
  DECLARE events NO SCROLL CURSOR FOR
  SELECT account.position::int - 1 AS account, chunk.events
  FROM unnest($1::text[]) WITH ORDINALITY AS account (id, position),
  LATERAL (
    SELECT floor(event / (${KINDS_PER_MS} * 7 * 86400000::float8)) AS week,
      string_agg(float8send(event), '' ORDER BY event) AS events
    FROM (
      SELECT epoch_ms(at) * ${KINDS_PER_MS} + array_position($4::lookup_outcome[], outcome) * 2 - (origin = 'EXPLICIT')::int
      FROM lookups WHERE account_id = account.id AND at > $2 AND at <= $3 AND outcome <> 'ERROR'
      UNION ALL
      SELECT epoch_ms(at) * ${KINDS_PER_MS} + ${EVENT_KINDS.length - 1} - (origin = 'EXPLICIT')::int
      FROM refusals WHERE account_id = account.id AND at > $2 AND at <= $3 AND cause = 'POLICY'
      UNION ALL
      SELECT epoch_ms(ended_at) * ${KINDS_PER_MS}
      FROM payments
      WHERE account_id = account.id AND created_at > $2::timestamptz - interval '30 days' AND completed_cents > 0
        AND epoch_ms(ended_at) > epoch_ms($2) AND epoch_ms(ended_at) <= epoch_ms($3)
    ) AS recorded (event)
    GROUP BY week
  ) AS chunk
  ORDER BY account.position, chunk.week`;

/** `account` is an index into the ids asked for; `events` holds big-endian doubles in order of time. */
export type EventChunk = { account: number; events: Buffer };

/** Everything that moved these accounts' policies in (from, to], account by account, as of one instant. */
export async function* readEvents(accountIds: string[], from: Date, to: Date): AsyncGenerator<EventChunk> {
  const client = await pool().connect();
  try {
    await client.query("BEGIN READ ONLY; SET LOCAL jit = off; SET LOCAL work_mem = '32MB'");
    await client.query(DECLARE_EVENTS, [accountIds, from, to, OUTCOMES]);
    // Never fetching ahead keeps a backtest to one core at a time.
    for (;;) {
      const { rows } = await client.query<EventChunk>(`FETCH ${CHUNKS_PER_FETCH} FROM events`);
      if (rows.length === 0) return;
      yield* rows;
    }
  } finally {
    // Closing the connection ends the transaction, however far it got.
    client.release(true);
  }
}
