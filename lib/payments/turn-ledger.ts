import type { Part, Turn } from "@/lib/meter/turn";
import type { LedgerKind } from "@/prisma/generated/enums";
import { appendToLedger, type Balance, balanceAfter, type LedgerRow, NO_BALANCE, readBalances } from "./ledger";
import type { Payment } from "./payment";

/** The balances of a turn's accounts, and its new ledger entries. */
export class TurnLedger implements Part {
  static readonly part = "ledger";
  private readonly wanted = new Set<string>();
  private readonly balances = new Map<string, Balance>();
  private readonly entries: LedgerRow[] = [];

  constructor(private readonly turn: Turn) {}

  need(accountId: string): void {
    if (!this.balances.has(accountId)) this.wanted.add(accountId);
  }

  load(): Promise<void> | undefined {
    if (this.wanted.size === 0) return undefined;
    const ids = [...this.wanted];
    this.wanted.clear();
    for (const id of ids) this.balances.set(id, NO_BALANCE);
    return readBalances(this.turn.sql, ids).then((stored) => {
      for (const [id, balance] of stored) this.balances.set(id, balance);
    });
  }

  balance(accountId: string): Balance {
    const balance = this.balances.get(accountId);
    if (!balance) throw new Error("The turn has not read this balance");
    return balance;
  }

  post({ accountId, id }: Payment, kind: LedgerKind, amountCents: number): void {
    if (amountCents === 0) return;
    const balance = balanceAfter(this.balance(accountId), kind, amountCents);
    this.balances.set(accountId, balance);
    this.entries.push({ accountId, at: this.turn.now, kind, amountCents, reference: id, ...balance });
  }

  write(): (Promise<unknown> | false)[] {
    return [this.entries.length > 0 && appendToLedger(this.turn.sql, this.entries)];
  }
}
