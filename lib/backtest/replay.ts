import type { Policy } from "@/lib/limits/policy";
import { closedRules, type Rule } from "@/lib/limits/rules";
import { isCounted, ONE_TRANSFER, type Origin, type Outcome, totalsOfLookup } from "@/lib/limits/totals";
import { MemoryHistory } from "@/lib/simulation/history";
import type { EventKind } from "./events";
import { Habits } from "./habits";

/** What became of one request, in fact and in the replay. */
export type OnRequest = (at: number, wasRefused: boolean, refusedBy: Rule | undefined) => void;

/** One account's recorded events, decided again under another policy. Events up to `from` only fill its windows. */
export class Replay {
  private readonly history = new MemoryHistory();
  /** A scheduled start is tried as if it had passed. */
  private readonly enforcedOnPixOut: boolean;
  private paymentsRefused = 0;
  private readonly habits = new Habits();

  constructor(
    private readonly policy: Policy,
    private readonly from: number,
    private readonly onRequest: OnRequest,
  ) {
    this.enforcedOnPixOut = policy.enforceOnPixOut !== false;
  }

  apply(at: number, event: EventKind): void {
    this.habits.learn(event);
    if (event.type === "payment") {
      if (this.paymentsRefused > 0) this.paymentsRefused -= 1;
      else this.history.add(at, ONE_TRANSFER);
      return;
    }
    const isJudged = at > this.from;
    const isBound = isJudged && (event.origin === "EXPLICIT" || this.enforcedOnPixOut);
    const refusedBy = isBound ? closedRules(this.policy, this.history.spansAt(at))[0] : undefined;
    if (isJudged) this.onRequest(at, event.type === "refusal", refusedBy);

    if (event.type === "refusal") {
      if (isJudged && !refusedBy) this.addGuessedLookup(at, event.origin);
    } else if (!refusedBy) {
      this.addLookup(at, event.origin, event.outcome);
    } else if (event.origin === "PIX_OUT" && event.outcome === "FOUND") {
      this.paymentsRefused += 1;
    }
  }

  private addLookup(at: number, origin: Origin, outcome: Outcome): void {
    this.history.add(at, totalsOfLookup(outcome, isCounted(origin, outcome, this.enforcedOnPixOut)));
  }

  private addGuessedLookup(at: number, origin: Origin): void {
    const { outcome, isPaid } = this.habits.guess();
    this.addLookup(at, origin, outcome);
    if (isPaid) this.history.add(at, ONE_TRANSFER);
  }
}
