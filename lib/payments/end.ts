import { EventEmitter } from "node:events";
import { PAYER_TARIFF } from "@/lib/limits/bucket";
import { ONE_TRANSFER } from "@/lib/limits/totals";
import { TurnJournal } from "@/lib/lookups/turn-journal";
import type { Turn } from "@/lib/meter/turn";
import { TurnAccounts } from "@/lib/meter/turn-accounts";
import { TurnBuckets } from "@/lib/meter/turn-buckets";
import type { Failure } from "@/lib/platform/errors";
import { metrics } from "@/lib/platform/metrics";
import { processWide } from "@/lib/platform/process-wide";
import type { Payment } from "./payment";
import { presentPayment } from "./present";
import { TurnLedger } from "./turn-ledger";
import { TurnPayments } from "./turn-payments";

/** Emits a payment's id, with the payment, when this process ends it. */
export const endings = processWide("paymentEndings", () => new EventEmitter().setMaxListeners(0));

const EVENT_TYPES = { COMPLETED: "pix.out.completed", FAILED: "pix.out.failed", PARTIAL: "pix.out.partial" } as const;

/** A negative cost returns tokens. */
export function chargePayment(turn: Turn, payment: Payment, cost: number): void {
  turn.use(TurnBuckets).chargePayer(payment.payerId, cost);
  turn.use(TurnPayments).change(payment, { tokensSpent: payment.tokensSpent + cost });
}

/** The one place where a reservation is debited or released, in the same transaction as the payment's one event. */
function end(turn: Turn, payment: Payment, completedCents: number, error: Failure | null): void {
  if (payment.stage === "ENDED") throw new Error("The payment has already ended");
  const status = completedCents === payment.amountCents ? "COMPLETED" : completedCents > 0 ? "PARTIAL" : "FAILED";
  const ledger = turn.use(TurnLedger);
  ledger.post(payment, "DEBIT", completedCents);
  ledger.post(payment, "RELEASE", payment.amountCents - completedCents);
  const endedAt = turn.use(TurnAccounts).timeOf(turn.use(TurnAccounts).get(payment.accountId));
  turn
    .use(TurnPayments)
    .change(
      payment,
      { status, stage: "ENDED", completedCents, error, waitingFor: null, dueAt: null, endedAt },
      { step: "ended", detail: status },
    );
  turn.use(TurnJournal).publish(payment.tenantId, EVENT_TYPES[status], presentPayment(payment));
  turn.afterCommit(() => {
    metrics().payments.inc({ status });
    endings().emit(payment.id, payment);
  });
}

/** Ends a payment of which all or some was paid. */
export async function completePayment(
  turn: Turn,
  payment: Payment,
  completedCents: number,
  error: Failure | null,
): Promise<void> {
  const accounts = turn.use(TurnAccounts);
  accounts.record(accounts.get(payment.accountId), ONE_TRANSFER);
  chargePayment(turn, payment, -1);
  if (payment.progress.token !== "fresh") await turn.use(TurnBuckets).chargeInstitution(-1);
  end(turn, payment, completedCents, error);
}

/**
 * Ends a payment that moved nothing. One that is the payer's fault is made up to the cost of a missing key; any other
 * gets back the token that it took itself.
 */
export function failPayment(turn: Turn, payment: Payment, error: Failure, { payersFault = false } = {}): void {
  const { token } = payment.progress;
  if (payersFault) chargePayment(turn, payment, PAYER_TARIFF.missCost - 1);
  else if (token === "trip" || token === "fresh") chargePayment(turn, payment, -1);
  end(turn, payment, 0, error);
}
