import type { Closure } from "@/lib/limits/closures";
import { addTotals, type Totals } from "@/lib/limits/totals";
import { SPANS } from "@/lib/limits/windows";
import { closuresOf } from "./closures";
import { writeTotals } from "./history";
import { type Guard, type MeasuredAccount, measureAtKeptClock } from "./measure";
import type { Part, Turn } from "./turn";
import { TurnBuckets } from "./turn-buckets";

const WRITE_GUARDS = {
  name: "write-guards",
  text: `
    INSERT INTO account_guards (account_id, blocked_at, next_probe_at, paused_until, near_noticed)
    SELECT id, from_epoch_ms("blockedAt"), from_epoch_ms("nextProbeAt"), from_epoch_ms("pausedUntil"), "nearNoticed"
    FROM json_to_recordset($1::json)
      AS guard (id text, "blockedAt" float8, "nextProbeAt" float8, "pausedUntil" float8, "nearNoticed" jsonb)
    ON CONFLICT (account_id) DO UPDATE SET blocked_at = excluded.blocked_at, next_probe_at = excluded.next_probe_at,
      paused_until = excluded.paused_until, near_noticed = excluded.near_noticed`,
};

/** The accounts of a turn, measured once and kept up to date as steps record events. */
export class TurnAccounts implements Part {
  static readonly part = "accounts";
  private readonly wanted = new Set<string>();
  private readonly accounts = new Map<string, MeasuredAccount>();
  private readonly withNewTotals = new Set<MeasuredAccount>();
  private readonly withNewGuard = new Set<MeasuredAccount>();
  private readonly knownClosures = new Map<string, Closure[]>();

  constructor(private readonly turn: Turn) {}

  need(accountId: string): void {
    if (!this.accounts.has(accountId)) this.wanted.add(accountId);
  }

  load(): Promise<void> | undefined {
    if (this.wanted.size === 0) return undefined;
    const ids = [...this.wanted];
    this.wanted.clear();
    return measureAtKeptClock(this.turn.sql, ids).then((measured) => {
      for (const account of measured) {
        account.bucket = this.turn.use(TurnBuckets).payer(account.payerId);
        this.accounts.set(account.id, account);
      }
    });
  }

  get(accountId: string): MeasuredAccount {
    const account = this.accounts.get(accountId);
    if (!account) throw new Error("The turn has not measured this account");
    return account;
  }

  /** Now, unless the clock has stepped back: an account's records never do. */
  timeOf(account: MeasuredAccount): number {
    return Math.max(this.turn.now, account.latestAt ?? 0);
  }

  record(account: MeasuredAccount, event: Totals): void {
    account.latest = addTotals(account.latest, event);
    for (const span of SPANS) account.spans[span] = addTotals(account.spans[span], event);
    this.withNewTotals.add(account);
  }

  changeGuard(account: MeasuredAccount, change: Partial<Guard>): void {
    Object.assign(account.guard, change);
    this.withNewGuard.add(account);
  }

  async closures(account: MeasuredAccount): Promise<Closure[]> {
    const numbers = `${account.id},${account.latest.lookups},${account.latest.transfers},${account.bucket.tokens}`;
    const closures = this.knownClosures.get(numbers) ?? (await closuresOf(this.turn.sql, account, this.turn.now));
    this.knownClosures.set(numbers, closures);
    return closures;
  }

  write(): (Promise<unknown> | false)[] {
    const totals = [...this.withNewTotals].map((account) => ({
      accountId: account.id,
      at: this.timeOf(account),
      ...account.latest,
    }));
    const guards = [...this.withNewGuard].map(({ id, guard }) => ({ id, ...guard }));
    return [
      totals.length > 0 && writeTotals(this.turn.sql, totals),
      guards.length > 0 && this.turn.sql(WRITE_GUARDS, [JSON.stringify(guards)]),
    ];
  }
}
