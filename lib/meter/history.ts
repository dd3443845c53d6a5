import { NO_TOTALS, type Totals } from "@/lib/limits/totals";
import type { Sql } from "@/lib/platform/database";

/** Totals travel from the database as a bare list, which is several times cheaper to build and to parse. */
export type PackedTotals = [number, number, number, number, number, number];

export const PACKED_TOTALS = "ARRAY[lookups, unresolved, not_found, transfers, refused, uncounted]";

export function unpackTotals(packed: PackedTotals | null): Totals {
  if (!packed) return NO_TOTALS;
  const [lookups, unresolved, notFound, transfers, refused, uncounted] = packed;
  return { lookups, unresolved, notFound, transfers, refused, uncounted };
}

/** One index probe, however long the history is. Null before the account's first row. */
export function probeTotals(accountId: string, instant: string): string {
  return `(SELECT ${PACKED_TOTALS} FROM meter_totals WHERE account_id = ${accountId} AND at <= ${instant}
    ORDER BY at DESC LIMIT 1)`;
}

const TOTALS_AT = {
  name: "totals-at",
  text: `
    SELECT json_agg(${probeTotals("$1", "from_epoch_ms(instant)")} ORDER BY position) AS totals
    FROM unnest($2::float8[]) WITH ORDINALITY AS asked (instant, position)`,
};

/** An account's running totals as they stood at each instant (epoch milliseconds). */
export async function totalsAt(sql: Sql, accountId: string, instants: number[]): Promise<Totals[]> {
  const [row] = await sql<{ totals: (PackedTotals | null)[] | null }>(TOTALS_AT, [accountId, instants]);
  return (row?.totals ?? []).map(unpackTotals);
}

export type TotalsRow = Totals & { accountId: string; at: number };

const WRITE_TOTALS = {
  name: "write-totals",
  text: `
    INSERT INTO meter_totals (account_id, at, lookups, unresolved, not_found, transfers, refused, uncounted)
    SELECT "accountId", from_epoch_ms(at), lookups, unresolved, "notFound", transfers, refused, uncounted
    FROM json_to_recordset($1::json) AS totals ("accountId" text, at float8,
      lookups bigint, unresolved bigint, "notFound" bigint, transfers bigint, refused bigint, uncounted bigint)
    ON CONFLICT (account_id, at) DO UPDATE SET lookups = excluded.lookups, unresolved = excluded.unresolved,
      not_found = excluded.not_found, transfers = excluded.transfers, refused = excluded.refused,
      uncounted = excluded.uncounted`,
};

export function writeTotals(sql: Sql, rows: TotalsRow[]): Promise<unknown> {
  return sql(WRITE_TOTALS, [JSON.stringify(rows)]);
}
