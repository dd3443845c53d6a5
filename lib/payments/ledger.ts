import type { Sql } from "@/lib/platform/database";
import type { LedgerKind } from "@/prisma/generated/enums";

export type Balance = { availableCents: number; reservedCents: number };

/** With the balance that it leaves. `at` is epoch milliseconds. */
export type LedgerRow = Balance & {
  accountId: string;
  at: number;
  kind: LedgerKind;
  amountCents: number;
  reference: string;
};

export const NO_BALANCE: Readonly<Balance> = { availableCents: 0, reservedCents: 0 };

const EFFECTS: Record<LedgerKind, [available: number, reserved: number]> = {
  CREDIT: [1, 0],
  RESERVE: [-1, 1],
  DEBIT: [0, -1],
  RELEASE: [1, -1],
};

export function balanceAfter(balance: Balance, kind: LedgerKind, amountCents: number): Balance {
  const [available, reserved] = EFFECTS[kind];
  return {
    availableCents: balance.availableCents + available * amountCents,
    reservedCents: balance.reservedCents + reserved * amountCents,
  };
}

const READ_BALANCES = {
  name: "read-balances",
  text: `
    SELECT account_id AS "accountId", available_cents::float8 AS "availableCents", reserved_cents::float8 AS "reservedCents"
    FROM balances WHERE account_id = ANY ($1::text[])`,
};

export async function readBalances(sql: Sql, accountIds: string[]): Promise<Map<string, Balance>> {
  const rows = await sql<Balance & { accountId: string }>(READ_BALANCES, [accountIds]);
  return new Map(rows.map(({ accountId, ...balance }) => [accountId, balance]));
}

const APPEND = {
  name: "append-to-ledger",
  text: `
    WITH appended AS (
      INSERT INTO ledger_entries (account_id, at, kind, amount_cents, reference, available_cents, reserved_cents)
      SELECT "accountId", from_epoch_ms(at), kind, "amountCents", reference, "availableCents", "reservedCents"
      FROM json_to_recordset($1::json) AS entry ("accountId" text, at float8, kind ledger_kind, "amountCents" bigint,
        reference text, "availableCents" bigint, "reservedCents" bigint)
      RETURNING position, account_id, available_cents, reserved_cents)
    INSERT INTO balances (account_id, available_cents, reserved_cents)
    SELECT DISTINCT ON (account_id) account_id, available_cents, reserved_cents FROM appended
    ORDER BY account_id, position DESC
    ON CONFLICT (account_id) DO UPDATE
      SET available_cents = excluded.available_cents, reserved_cents = excluded.reserved_cents`,
};

/** The only writer of balances. Takes rows in order, with their payers' locks held. */
export function appendToLedger(sql: Sql, rows: LedgerRow[]): Promise<unknown> {
  return sql(APPEND, [JSON.stringify(rows)]);
}
