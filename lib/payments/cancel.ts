import { requireAccount } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { BaldeError, failure } from "@/lib/platform/errors";
import { decidePayments } from "./dispatcher";
import { failPayment } from "./end";
import { type PaymentView, presentPayment } from "./present";
import { findPayment } from "./read";
import { TurnPayments } from "./turn-payments";

/** Fails a payment that is still waiting and releases its amount. Cancelling it again changes nothing. */
export async function cancelPayment(actor: Actor, accountId: string, transactionId: string): Promise<PaymentView> {
  await requireAccount(actor, accountId, "write");
  const found = await findPayment(accountId, transactionId);
  const payment = await decidePayments({
    payerId: found.payerId,
    prepare: (turn) => turn.use(TurnPayments).need(found),
    run(turn) {
      const current = turn.use(TurnPayments).get(found);
      if (current.stage === "QUEUED") failPayment(turn, current, failure("payment_cancelled"));
      return current;
    },
  });
  if (payment.error?.code === "payment_cancelled") return presentPayment(payment);
  const message = "The payment is no longer waiting, so it cannot be cancelled.";
  throw new BaldeError("conflict", message, { reason: "not_cancellable", status: payment.status });
}
