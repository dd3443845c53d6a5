import type { Outcome } from "@/lib/limits/totals";
import type { EventKind } from "./events";

/** Each lookup weighs this much of the next, so about the last ten decide. */
const FADE = 0.9;

/**
 * A refused request never reached the directory, so its outcome is a guess. The guess follows what the account was
 * doing just before, not its whole past: what led to a refusal is seldom its usual traffic.
 */
export class Habits {
  private readonly recent = { lookups: 0, misses: 0, payments: 0 };
  /** Fractions left over from earlier guesses, which keep the shares exact without any chance. */
  private readonly owed = { misses: 0, payments: 0 };

  learn(event: EventKind): void {
    const { recent } = this;
    if (event.type === "payment") recent.payments += 1;
    if (event.type !== "lookup") return;
    recent.lookups = recent.lookups * FADE + 1;
    recent.misses = recent.misses * FADE + (event.outcome === "FOUND" ? 0 : 1);
    recent.payments *= FADE;
  }

  guess(): { outcome: Outcome; isPaid: boolean } {
    return { outcome: this.isDue("misses") ? "NOT_FOUND" : "FOUND", isPaid: this.isDue("payments") };
  }

  private isDue(share: "misses" | "payments"): boolean {
    this.owed[share] += Math.min(1, this.recent[share] / Math.max(1, this.recent.lookups));
    if (this.owed[share] < 0.5) return false;
    this.owed[share] -= 1;
    return true;
  }
}
