import type { Rule } from "@/lib/limits/rules";
import type { RuleCount, Tally } from "./schemas";

/** Counts requests by what became of them, in fact and in the replay. */
export class Counter {
  readonly tally: Tally = { requests: 0, actualRefusals: 0, replayedRefusals: 0, newlyRefused: 0, newlyServed: 0 };
  private readonly byRule = new Map<Rule, number>();

  count(wasRefused: boolean, refusedBy: Rule | undefined): void {
    const { tally } = this;
    tally.requests += 1;
    if (wasRefused) tally.actualRefusals += 1;
    if (wasRefused && !refusedBy) tally.newlyServed += 1;
    if (!refusedBy) return;
    tally.replayedRefusals += 1;
    if (!wasRefused) tally.newlyRefused += 1;
    this.byRule.set(refusedBy, (this.byRule.get(refusedBy) ?? 0) + 1);
  }

  summary(): Tally & { rules: RuleCount[] } {
    const rules = [...this.byRule].map(([{ name, window }, refusals]) => ({ rule: name, window, refusals }));
    return { ...this.tally, rules: rules.sort((a, b) => b.refusals - a.refusals) };
  }
}
