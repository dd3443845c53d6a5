import { costOf, PAYER_TARIFF } from "@/lib/limits/bucket";
import { isEnforcedOnPixOut } from "@/lib/limits/policy";
import { RULES } from "@/lib/limits/rules";
import { isCounted, ONE_REFUSAL, totalsOfLookup } from "@/lib/limits/totals";
import type { MeasuredAccount } from "@/lib/meter/measure";
import type { Part, Turn } from "@/lib/meter/turn";
import { TurnAccounts } from "@/lib/meter/turn-accounts";
import { TurnBuckets } from "@/lib/meter/turn-buckets";
import type { Failure } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { metrics } from "@/lib/platform/metrics";
import { publishEvents, type WebhookEvent } from "@/lib/webhooks/publish";
import { type Asking, insertLookups, insertRefusals, type LookupRow, type RefusalRow } from "./records";
import { isAccountsOwnLimit, type Refusal, refusalFailure } from "./refusal";

const NEAR_NOTICE_INTERVAL_MS = 3_600_000;

/** A turn's new lookups, refusals and webhook events, with what each does to the account's numbers. */
export class TurnJournal implements Part {
  static readonly part = "journal";
  private readonly lookups: LookupRow[] = [];
  private readonly refusals: RefusalRow[] = [];
  private readonly events: WebhookEvent[] = [];

  constructor(private readonly turn: Turn) {}

  publish(tenantId: string, type: WebhookEvent["type"], data: object): void {
    this.events.push({ tenantId, type, at: this.turn.now, data });
  }

  recordLookup(asking: Asking, result: Pick<LookupRow, "id" | "outcome" | "failure" | "tripMs">): void {
    const accounts = this.turn.use(TurnAccounts);
    const account = accounts.get(asking.accountId);
    const counted = isCounted(asking.origin, result.outcome, isEnforcedOnPixOut(account.policy, this.turn.now));
    this.lookups.push({ counted, ...asking, ...result, at: accounts.timeOf(account) });
    if (result.outcome === "ERROR") return;
    accounts.record(account, totalsOfLookup(result.outcome, counted));
    this.turn.use(TurnBuckets).chargePayer(account.payerId, costOf(result.outcome, PAYER_TARIFF));
    if (counted) this.noticeNearRules(account);
  }

  private noticeNearRules(account: MeasuredAccount): void {
    const { policy, spans, guard } = account;
    for (const rule of RULES) {
      const totals = spans[rule.window];
      if (rule.state(policy, totals) === "OK") continue;
      const name = `${rule.name}:${rule.window}`;
      if (this.turn.now - (guard.nearNoticed[name] ?? 0) < NEAR_NOTICE_INTERVAL_MS) continue;
      this.turn
        .use(TurnAccounts)
        .changeGuard(account, { nearNoticed: { ...guard.nearNoticed, [name]: this.turn.now } });
      this.publish(account.tenantId, "policy.near_limit", {
        accountId: account.id,
        rule: rule.name,
        window: rule.window,
        measured: rule.measure(totals),
        limit: rule.limit(policy),
      });
    }
  }

  /** Records one 429 and returns it. */
  recordRefusal(asking: Asking, refusal: Refusal): Failure {
    const accounts = this.turn.use(TurnAccounts);
    const account = accounts.get(asking.accountId);
    this.refusals.push(Object.assign({}, asking, refusal, { id: newId("ref"), at: accounts.timeOf(account) }));
    const labels = { decision: "refused", rule: refusal.rule ?? refusal.cause };
    this.turn.afterCommit(() => metrics().decisions.inc(labels));
    const refused = refusalFailure(refusal);
    if (isAccountsOwnLimit(refusal)) {
      accounts.record(account, ONE_REFUSAL);
      this.publish(account.tenantId, "policy.violation", {
        phase: "dict_lookup",
        accountId: account.id,
        errorCode: refused.code,
        message: refused.message,
        ...refused.details,
      });
    }
    return refused;
  }

  write(): (Promise<unknown> | false)[] {
    const { sql } = this.turn;
    return [
      this.lookups.length > 0 && insertLookups(sql, this.lookups),
      this.refusals.length > 0 && insertRefusals(sql, this.refusals),
      this.events.length > 0 && publishEvents(sql, this.events),
    ];
  }
}
