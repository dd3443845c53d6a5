import { LRUCache } from "lru-cache";
import { type Closure, findClosures } from "@/lib/limits/closures";
import { secondsUntilOpen } from "@/lib/limits/wait";
import type { Sql } from "@/lib/platform/database";
import { processWide } from "@/lib/platform/process-wide";
import { totalsAt } from "./history";
import type { MeasuredAccount } from "./measure";

// An abuser insists against the same numbers. An earlier answer is only a hint, checked before it is used.
const expectedOpenings = processWide("expectedOpenings", () => new LRUCache<string, number>({ max: 20_000 }));

/** Each of the account's closed limits with its wait, the one that a refusal cites first. */
export function closuresOf(sql: Sql, account: MeasuredAccount, now: number): Promise<Closure[]> {
  const { id, latest, policy } = account;
  const history = { latest, totalsAt: (instants: number[]) => totalsAt(sql, id, instants) };
  return findClosures(account, now, async (rule) => {
    const floor = rule.window === "60s" || rule.window === "day" ? 0 : policy.windows[rule.window].minLookups;
    const question = [id, rule.name, rule.window, rule.limit(policy), floor, latest.lookups, latest.transfers].join();
    const seconds = await secondsUntilOpen(rule, policy, history, now, expectedOpenings().get(question));
    expectedOpenings().set(question, now + seconds * 1000);
    return seconds;
  });
}
