import type { Refusal } from "@/lib/lookups/refusal";
import { TurnJournal } from "@/lib/lookups/turn-journal";
import type { Turn } from "@/lib/meter/turn";
import { failure } from "@/lib/platform/errors";
import { failPayment } from "./end";
import { askingOf, openRecipient, type Payment, type Progress, type WaitCause } from "./payment";
import { TurnPayments } from "./turn-payments";

/** How long a payment waits, in all, for what is not its account's own limit. */
const PATIENCE_MS = 90_000;
const MAX_RETRY_PAUSE_MS = 15_000;

const WAIT_CAUSE_OF = {
  POLICY: "policy",
  PAYER_BUCKET: "payerBucket",
  INSTITUTION_BUCKET: "institutionBucket",
  PROVIDER_RATE_LIMIT: "providerRateLimit",
} as const;

/** Puts a payment back in the queue. It is looked at when the front of its lane is, and at `dueAt`. */
export function park(turn: Turn, payment: Payment, cause: WaitCause, dueAt: number | null, progress: Progress): void {
  if (payment.waitingFor === cause && payment.dueAt === dueAt) return;
  const happened = payment.waitingFor === cause ? undefined : ({ step: "waiting", detail: cause } as const);
  turn.use(TurnPayments).change(payment, { stage: "QUEUED", waitingFor: cause, dueAt, progress }, happened);
}

/** When the payment stops waiting for the provider or the institution, if it waits from now on. */
export function patienceEnd(turn: Turn, { progress }: Payment): number {
  const end = progress.patientUntil ?? turn.realNow + (progress.patienceLeftMs ?? PATIENCE_MS);
  return Math.min(end, progress.expiresAt);
}

export function waitPatiently(turn: Turn, payment: Payment, cause: WaitCause, dueAt?: number): void {
  const patientUntil = patienceEnd(turn, payment);
  park(turn, payment, cause, Math.min(dueAt ?? patientUntil, patientUntil), { ...payment.progress, patientUntil });
}

/** Keeps what is left of the 90 s for later. */
function withPatienceKept(turn: Turn, { patientUntil, ...progress }: Progress): Progress {
  if (patientUntil !== undefined) progress.patienceLeftMs = Math.max(0, patientUntil - turn.realNow);
  return progress;
}

/** What the payment waited for is over, and only its turn is still to come. That costs it no patience. */
export function waitForTurn(turn: Turn, payment: Payment): void {
  const progress = withPatienceKept(turn, payment.progress);
  turn.use(TurnPayments).change(payment, { waitingFor: null, dueAt: null, progress });
}

/** Waits for the limit to open if the payment may. Otherwise it fails, and only then is the refusal recorded. */
export function waitOrRefuse(turn: Turn, payment: Payment, refusal: Refusal): void {
  const { cause } = refusal;
  const mayWait = payment.kind !== "SYNC";
  const { progress } = payment;
  if (cause === "POLICY" || cause === "PAYER_BUCKET") {
    if (mayWait && turn.realNow < progress.expiresAt) {
      park(turn, payment, WAIT_CAUSE_OF[cause], progress.expiresAt, withPatienceKept(turn, progress));
      return;
    }
  } else if (cause !== "PROVIDER_BLOCK" && mayWait && turn.realNow < patienceEnd(turn, payment)) {
    waitPatiently(turn, payment, WAIT_CAUSE_OF[cause]);
    return;
  }
  const asking = askingOf(payment, openRecipient(payment).key);
  failPayment(turn, payment, turn.use(TurnJournal).recordRefusal(asking, refusal));
}

/** After a trip that failed or was orphaned. */
export function retryOrFail(turn: Turn, payment: Payment): void {
  if (payment.kind === "SYNC" || turn.realNow >= patienceEnd(turn, payment)) {
    failPayment(turn, payment, failure("provider_unavailable"));
    return;
  }
  const failedTrips = payment.progress.failedTrips ?? 0;
  payment.progress = { ...payment.progress, failedTrips: failedTrips + 1, awaitedTrip: undefined };
  const pauseMs = Math.min(MAX_RETRY_PAUSE_MS, 500 * 2 ** failedTrips);
  waitPatiently(turn, payment, "providerRetry", turn.realNow + pauseMs);
}
