// The documented rules, restated as naively as possible over a list of everything that happened. It shares no code
// with lib/limits, and compares in whole numbers where the product divides.

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const NAMES = ["5m", "15m", "30m", "1h", "3h", "6h", "12h", "24h", "3d", "7d", "14d", "30d"];
const lengthOf = (name: string) =>
  Number.parseInt(name, 10) * { s: 1000, m: MINUTE, h: 60 * MINUTE, d: DAY }[name.at(-1)];

export const WINDOW_NAMES = NAMES;

type Fact = { at: number; kind: "FOUND" | "NOT_FOUND" | "REJECTED" | "MALFORMED" | "paid" | "refused" | "uncounted" };

/** São Paulo has stayed three hours behind UTC since 2019. */
const dayOf = (at: number) => Math.floor((at - 180 * MINUTE) / DAY);
const RANKS = ["OK", "NEAR", "EXCEEDED"];
const worst = (states: string[]) => RANKS[Math.max(...states.map((state) => RANKS.indexOf(state)))];

export class Recount {
  readonly facts: Fact[] = [];
  private tokens: number;
  private nextRefillAt: number | null = null;

  /** The policy is whole, and its ratios have two decimals at most. */
  constructor(
    public policy,
    private readonly capacity: number,
    private readonly refill: number,
  ) {
    this.tokens = capacity;
  }

  tokensAt(now: number) {
    while (this.nextRefillAt !== null && this.nextRefillAt <= now) {
      this.tokens = Math.min(this.capacity, this.tokens + this.refill);
      this.nextRefillAt = this.tokens === this.capacity ? null : this.nextRefillAt + MINUTE;
    }
    return this.tokens;
  }

  spend(cost: number, now: number) {
    this.tokens = Math.min(this.capacity, Math.max(-19, this.tokensAt(now) - cost));
    this.nextRefillAt = this.tokens === this.capacity ? null : (this.nextRefillAt ?? now + MINUTE);
  }

  /** Zero if the bucket is open. */
  bucketWait(now: number) {
    let seconds = 0;
    for (let tokens = this.tokensAt(now), at = this.nextRefillAt; tokens < 1; tokens += this.refill, at += MINUTE) {
      seconds = Math.ceil((at - now) / 1000);
    }
    return seconds;
  }

  private count(window: string, now: number) {
    const edge = window === "day" ? dayOf(now) * DAY + 180 * MINUTE - 1 : now - lengthOf(window);
    const seen = { FOUND: 0, NOT_FOUND: 0, REJECTED: 0, MALFORMED: 0, paid: 0, refused: 0, uncounted: 0 };
    for (const { at, kind } of this.facts) if (at > edge) seen[kind] += 1;
    const unresolved = seen.NOT_FOUND + seen.REJECTED + seen.MALFORMED;
    return { ...seen, unresolved, lookups: unresolved + seen.FOUND };
  }

  private judge(rule: string, window: string, now: number) {
    const { lookups, unresolved, NOT_FOUND, paid } = this.count(window, now);
    if (!rule.endsWith("Ratio")) {
      const measured = rule === "maxNotFoundPer5min" ? NOT_FOUND : lookups;
      const limit = this.policy[rule];
      const state = measured >= limit ? "EXCEEDED" : measured * 10 >= limit * 8 ? "NEAR" : "OK";
      return { rule, window, measured, limit, state };
    }
    const [above, below] = rule === "maxUsageRatio" ? [lookups, Math.max(1, paid)] : [unresolved, lookups];
    const { minLookups, [rule]: limit } = this.policy.windows[window];
    const allowed = Math.round(limit * 100) * below;
    let state = above * 100 > allowed ? "EXCEEDED" : above * 1000 >= allowed * 8 ? "NEAR" : "OK";
    if (lookups < minLookups) state = "OK";
    return { rule, window, measured: below === 0 ? 0 : above / below, limit, state };
  }

  /** Every rule, in the order of citation. */
  private judgeAll(now: number) {
    const rules = [
      ["maxLookupsPerMinute", "60s"],
      ["maxNotFoundPer5min", "5m"],
    ];
    for (const window of NAMES) {
      if (window === "24h") rules.push(["maxLookupsPerDay", "day"]);
      rules.push(["maxFailureRatio", window], ["maxUsageRatio", window]);
    }
    return rules.map(([rule, window]) => this.judge(rule, window, now));
  }

  closedRules(now: number) {
    return this.judgeAll(now).filter(({ state }) => state === "EXCEEDED");
  }

  isOpenAt({ rule, window }, at: number) {
    return this.judge(rule, window, at).state !== "EXCEEDED";
  }

  /** The shortest and the longest wait, in seconds, that may be told for a closed rule. */
  waitBounds(closed, now: number) {
    const seconds = (at: number) => Math.ceil((at - now) / 1000);
    if (closed.window === "day") return Array(2).fill(seconds((dayOf(now) + 1) * DAY + 180 * MINUTE));
    const length = lengthOf(closed.window);
    const changes = [...new Set(this.facts.map(({ at }) => at + length))].filter((at) => at > now);
    const firstOpen = changes.find((at) => this.isOpenAt(closed, at));
    if (!closed.rule.endsWith("Ratio")) return [seconds(firstOpen), seconds(firstOpen)];
    let openSince: number | null = null;
    for (const at of changes) {
      if (openSince !== null && at - openSince >= length / 60) break;
      openSince = this.isOpenAt(closed, at) ? (openSince ?? at) : null;
    }
    return [seconds(firstOpen), seconds(openSince + length / 60)];
  }

  usage(now: number) {
    const judged = this.judgeAll(now);
    const find = (name: string, window?: string) =>
      judged.find((rule) => rule.rule === name && (!window || rule.window === window));
    const counts = ["maxLookupsPerMinute", "maxNotFoundPer5min", "maxLookupsPerDay"].map((name) => {
      const { measured, limit, state } = find(name);
      return [name, { used: measured, limit, state }];
    });
    const tokens = this.tokensAt(now);
    return {
      state: tokens < 1 ? "EXCEEDED" : worst(judged.map(({ state }) => state)),
      counts: Object.fromEntries(counts),
      bucket: { tokens, capacity: this.capacity, refillPerMinute: this.refill },
      windows: NAMES.map((window) => {
        const { lookups, unresolved, paid, refused, uncounted } = this.count(window, now);
        const [usage, failure] = [find("maxUsageRatio", window), find("maxFailureRatio", window)];
        return {
          ...this.policy.windows[window],
          window,
          lookups,
          unresolved,
          transfers: paid,
          refused,
          uncountedLookups: uncounted,
          usageRatio: usage.measured,
          failureRatio: failure.measured,
          state: worst([usage.state, failure.state]),
        };
      }),
    };
  }
}
