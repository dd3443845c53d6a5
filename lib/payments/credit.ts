import { lockBucket } from "@/lib/meter/buckets";
import { readClock } from "@/lib/platform/clock";
import { type Database, sqlIn } from "@/lib/platform/database";
import { BaldeError, invalidField } from "@/lib/platform/errors";
import { appendToLedger, type Balance, balanceAfter, NO_BALANCE, readBalances } from "./ledger";

/** Ten trillion reais: up to here a JSON number holds every centavo. */
const MAX_BALANCE_CENTS = 1e15;

export type Credit = { replayed: boolean; before: Balance; after: Balance };

/** Adds money once for each idempotency key. Call it first in its transaction: it takes the payer's lock. */
export async function postCredit(
  database: Database,
  account: { id: string; payerId: string },
  amountCents: number,
  idempotencyKey: string,
): Promise<Credit> {
  const sql = sqlIn(database);
  await lockBucket(sql, account.payerId);
  const entry = { accountId: account.id, reference: idempotencyKey, kind: "CREDIT" } as const;
  const before = (await readBalances(sql, [account.id])).get(account.id) ?? NO_BALANCE;
  const earlier = await database.ledgerEntry.findUnique({ where: { accountId_reference_kind: entry } });
  if (earlier && Number(earlier.amountCents) !== amountCents) throw new BaldeError("idempotency_conflict");
  if (earlier) return { replayed: true, before, after: before };

  const after = balanceAfter(before, "CREDIT", amountCents);
  if (after.availableCents + after.reservedCents >= MAX_BALANCE_CENTS) {
    throw invalidField("amount", "would take the balance to ten trillion reais or more");
  }
  await appendToLedger(sql, [{ ...entry, ...after, amountCents, at: (await readClock(database)).getTime() }]);
  return { replayed: false, before, after };
}
