import { type Bucket, charged, costOf, isOpen, PAYER_TARIFF, refilled } from "@/lib/limits/bucket";
import { findClosures } from "@/lib/limits/closures";
import { isEnforcedOnPixOut, type Policy } from "@/lib/limits/policy";
import { closedRules } from "@/lib/limits/rules";
import { isCounted, ONE_REFUSAL, ONE_TRANSFER, type Origin, totalsOfLookup } from "@/lib/limits/totals";
import { secondsUntilOpen } from "@/lib/limits/wait";
import { type CacheEntry, newCacheEntry, servesLookup, servesPaymentsUntil } from "@/lib/lookups/key-memory";
import { type RecordedKey, recordKey, recordMalformedKey } from "@/lib/lookups/recorded-key";
import type { Asking, LookupRow, RefusalRow } from "@/lib/lookups/records";
import { limitRefusal } from "@/lib/lookups/refusal";
import { newEndToEndId } from "@/lib/pix/end-to-end-id";
import { config } from "@/lib/platform/config";
import { newId } from "@/lib/platform/ids";
import { inventOwner } from "@/lib/providers/sandbox/owner";
import { MemoryHistory } from "./history";
import type { Random } from "./random";
import type { TimedAttempt } from "./schedule";
import { type EndedPayment, tokensSpentBy } from "./simulated-payments";

type Account = { id: string; tenantId: string; policy: Policy };

const TRIP_FAILURES = {
  NOT_FOUND: "pix_key_not_found",
  REJECTED: "pix_key_rejected",
  ERROR: "provider_unavailable",
} as const;

/** One account with a payer bucket of its own, whose requests come one at a time and meet the real rules. */
export class SimulatedAccount {
  readonly history = new MemoryHistory();
  readonly lookups: LookupRow[] = [];
  readonly refusals: RefusalRow[] = [];
  readonly payments: EndedPayment[] = [];
  private readonly cache = new Map<string, CacheEntry>();
  private now = 0;
  private retryAt = 0;

  constructor(
    readonly account: Account,
    public bucket: Bucket,
    private readonly random: Random,
  ) {}

  /** Leaves out what could not end by `until`. */
  async run(attempts: TimedAttempt[], until: number): Promise<void> {
    for (const attempt of attempts.toSorted((a, b) => a.at - b.at)) {
      this.now = Math.max(this.now + 1, attempt.at);
      if (this.now > until - 1000) return;
      if (this.now < this.retryAt && !attempt.insists) continue;
      const recorded =
        attempt.outcome === "MALFORMED" ? recordMalformedKey(`${attempt.key.key} ?`) : recordKey(attempt.key);
      if (attempt.looksUp && !(await this.lookUp(attempt, recorded))) continue;
      if (attempt.payment && attempt.outcome !== "MALFORMED") await this.pay(attempt, attempt.payment, recorded);
    }
  }

  /** Whether the key was found. */
  private async lookUp(attempt: TimedAttempt, recorded: RecordedKey): Promise<boolean> {
    if (servesLookup(this.cache.get(recorded.keyHash) ?? null, this.now)) return true;
    const asking = this.asking(recorded, "EXPLICIT");
    if (await this.refuses(asking, true)) return false;
    return this.trip(attempt, asking) !== undefined;
  }

  private async pay(
    attempt: TimedAttempt,
    { amountCents, wrongDocument }: NonNullable<TimedAttempt["payment"]>,
    recorded: RecordedKey,
  ): Promise<void> {
    const cached = this.cache.get(recorded.keyHash);
    let entry = cached && this.now < servesPaymentsUntil(cached) ? cached : undefined;
    const asking = this.asking(recorded, "PIX_OUT");
    const policyBinds = !entry && isEnforcedOnPixOut(this.account.policy, this.now);
    if (entry?.used !== false && (await this.refuses(asking, policyBinds))) return;

    const id = newId("pay");
    const createdAt = ++this.now;
    const token = !entry ? "trip" : entry.used ? "fresh" : "lookup";
    entry ??= this.trip(attempt, { ...asking, paymentId: id });
    const times = { createdAt, resolvedAt: this.now, endedAt: this.now };
    const payment: EndedPayment = { id, asking, key: attempt.key, amountCents, token, entry, ...times };
    if (!entry) {
      payment.errorCode = TRIP_FAILURES[attempt.outcome as keyof typeof TRIP_FAILURES];
    } else if (wrongDocument) {
      payment.errorCode = "recipient_document_mismatch";
      this.cache.delete(recorded.keyHash);
    } else {
      if (entry.used) payment.entry = { ...entry, endToEndId: newEndToEndId(config().BALDE_ISPB, this.now) };
      entry.used = true;
      this.now += this.random.magnitude(90, 300);
      payment.endedAt = this.now;
      this.history.add(this.now, ONE_TRANSFER);
    }
    this.charge(tokensSpentBy(payment));
    this.payments.push(payment);
  }

  private asking(recorded: RecordedKey, origin: Origin): Asking {
    return { ...recorded, tenantId: this.account.tenantId, accountId: this.account.id, origin, paymentId: null };
  }

  private async refuses(asking: Asking, policyBinds: boolean): Promise<boolean> {
    const { now, history } = this;
    const { policy } = this.account;
    const measurement = { policy, spans: history.spansAt(now), bucket: refilled(this.bucket, now) };
    if (isOpen(measurement.bucket) && !(policyBinds && closedRules(policy, measurement.spans).length > 0)) return false;
    const closures = await findClosures(measurement, now, (rule) => secondsUntilOpen(rule, policy, history, now));
    const refusal = limitRefusal(
      closures.filter(({ rule }) => policyBinds || rule === "payerBucket"),
      measurement,
    );
    this.refusals.push({ ...asking, ...refusal, id: newId("ref"), at: now });
    history.add(now, ONE_REFUSAL);
    this.retryAt = now + refusal.retryAfterSeconds * 1000;
    return true;
  }

  private trip({ key, outcome }: TimedAttempt, asking: Asking): CacheEntry | undefined {
    const tripMs = outcome === "MALFORMED" ? null : this.random.magnitude(35, 180);
    this.now += tripMs ?? 0;
    const counted = isCounted(asking.origin, outcome, isEnforcedOnPixOut(this.account.policy, this.now));
    const failure = outcome === "ERROR" ? "TECHNICAL" : null;
    this.lookups.push({ ...asking, id: newId("lk"), at: this.now, outcome, failure, counted, tripMs });
    if (outcome === "ERROR") return undefined;
    this.history.add(this.now, totalsOfLookup(outcome, counted));
    this.charge(costOf(outcome, PAYER_TARIFF));
    if (outcome !== "FOUND") return undefined;
    const answer = inventOwner({ key: key.key, keyType: key.type });
    const entry = newCacheEntry(answer, newEndToEndId(config().BALDE_ISPB, this.now), this.now);
    this.cache.set(asking.keyHash, entry);
    return entry;
  }

  private charge(cost: number): void {
    this.bucket = charged(this.bucket, cost, PAYER_TARIFF, this.now);
  }
}
