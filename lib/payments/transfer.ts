import { suspensionOf } from "@/lib/auth/access";
import { type CacheEntry, openAnswer } from "@/lib/lookups/key-memory";
import { TurnKeys } from "@/lib/lookups/turn-keys";
import { openDocument } from "@/lib/meter/payer-document";
import type { Turn } from "@/lib/meter/turn";
import { TurnAccounts } from "@/lib/meter/turn-accounts";
import { newEndToEndId } from "@/lib/pix/end-to-end-id";
import { config } from "@/lib/platform/config";
import { failure } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { isOwnedBy, type TransferAnswer } from "@/lib/providers/provider";
import { chargePayment, completePayment, failPayment } from "./end";
import { splitIntoParts } from "./parts";
import { openRecipient, type Payment, type TokenSource, type Transfer } from "./payment";
import { shownEndToEndId } from "./present";
import { TurnPayments } from "./turn-payments";
import { dispatchJob } from "./wake";

/** The central bank accepts a lookup's end-to-end id in a payment for 12 h. */
const TRIP_ID_LIFE_MS = 11 * 3_600_000;
const PARTS_PER_ROUND = 25;
export const FIRST_PAUSE_MS = 1000;
const MAX_PAUSE_MS = 60_000;
/** If the instance that is asking stops renewing this, another asks. */
export const ASKING_LEASE_MS = 3000;

export type TransferReply = { transferId: string; answer: TransferAnswer };

const isPending = (transfer: Transfer): boolean => transfer.status === "PENDING";

/** Takes the payment's token, checks the recipient, and commits its transfers as sent. */
export function payTo(turn: Turn, payment: Payment, entry: CacheEntry, token: TokenSource): void {
  const payments = turn.use(TurnPayments);
  const keys = turn.use(TurnKeys);
  const progress = { ...payment.progress, token };
  payments.change(payment, { progress, waitingFor: null }, { step: "resolved", detail: token });
  if (token === "fresh") chargePayment(turn, payment, 1);
  else keys.markUsed(payment);

  const suspension = suspensionOf(turn.use(TurnAccounts).get(payment.accountId), "write");
  const { document } = openRecipient(payment);
  if (suspension) {
    failPayment(turn, payment, suspension);
  } else if (document && !isOwnedBy(openAnswer(entry.sealedAnswer), document)) {
    keys.drop(payment);
    failPayment(turn, payment, failure("recipient_document_mismatch"), { payersFault: true });
  } else {
    commitTransfers(turn, payment, entry, token !== "fresh" && turn.now - entry.tripAt < TRIP_ID_LIFE_MS);
  }
}

function commitTransfers(turn: Turn, payment: Payment, entry: CacheEntry, carriesTripsId: boolean): void {
  const payments = turn.use(TurnPayments);
  const amounts = payment.kind === "BIGPIX" ? splitIntoParts(payment.amountCents) : [payment.amountCents];
  const transfers = amounts.map(
    (amountCents, part): Transfer => ({
      id: newId("trf"),
      part,
      amountCents,
      endToEndId: part === 0 && carriesTripsId ? entry.endToEndId : newEndToEndId(config().BALDE_ISPB, turn.now),
      providerEndToEndId: null,
      status: "PENDING",
      technical: false,
    }),
  );
  const endToEndId = (transfers[0] as Transfer).endToEndId;
  payments.change(
    payment,
    { stage: "SENT", sealedAnswer: entry.sealedAnswer, transfers, endToEndId },
    { step: "sent" },
  );
  for (const transfer of transfers) payments.saveTransfer(payment, transfer);
  askAboutTransfers(turn, payment);
}

function partsLeftInPass({ transfers, progress }: Payment): Transfer[] {
  return transfers.slice(progress.nextPart).filter(isPending);
}

/** Sends the next pending transfers. Every body comes from values that never change, so asking again is the same. */
export function askAboutTransfers(turn: Turn, payment: Payment): void {
  const left = partsLeftInPass(payment);
  const round = (left.length > 0 ? left : payment.transfers.filter(isPending)).slice(0, PARTS_PER_ROUND);
  const { key, description } = openRecipient(payment);
  const { recipient } = openAnswer(payment.sealedAnswer as string);
  const { accountId } = payment;
  const payerDocument = openDocument(turn.use(TurnAccounts).get(accountId).sealedDocument);
  const payments = turn.use(TurnPayments);
  payments.change(payment, { dueAt: turn.realNow + ASKING_LEASE_MS });
  payments.errands.push({
    payment,
    asksTwice: payment.transfers.length > 1 && payment.progress.unansweredRounds === undefined,
    orders: round.map(({ id, endToEndId, amountCents }) => ({
      transferId: id,
      order: { endToEndId, amountCents, accountId, payerDocument, key: key.key, recipient, description },
    })),
  });
}

/** Only the provider's COMPLETED or FAILED ends a transfer. Anything else is asked again, for as long as it takes. */
export async function hearTransfers(turn: Turn, payment: Payment, replies: TransferReply[]): Promise<void> {
  if (payment.stage !== "SENT") return;
  const payments = turn.use(TurnPayments);
  for (const { transferId, answer } of replies) {
    const transfer = payment.transfers.find(({ id }) => id === transferId);
    if (!transfer || !isPending(transfer) || answer.status === "UNKNOWN") continue;
    transfer.status = answer.status;
    transfer.technical = answer.status === "FAILED" && answer.technical === true;
    transfer.providerEndToEndId = answer.endToEndId ?? transfer.providerEndToEndId;
    payments.saveTransfer(payment, transfer);
    if (answer.status === "FAILED") turn.use(TurnKeys).drop(payment);
  }
  // Moved on only now, so that after a crash the parts that were in flight are the first to be asked about.
  const nextPart = payment.transfers.findIndex(({ id }) => id === replies.at(-1)?.transferId) + 1;
  const endToEndId = shownEndToEndId(payment.transfers[0] as Transfer);
  payments.change(payment, { endToEndId, progress: { ...payment.progress, nextPart } });

  if (partsLeftInPass(payment).length > 0) askAboutTransfers(turn, payment);
  else if (payment.transfers.some(isPending)) askAgainLater(turn, payment);
  else await endByTransfers(turn, payment);
}

function askAgainLater(turn: Turn, payment: Payment): void {
  const rounds = payment.progress.unansweredRounds ?? 0;
  const dueAt = turn.realNow + Math.min(MAX_PAUSE_MS, FIRST_PAUSE_MS * 2 ** Math.max(0, rounds - 1));
  const progress = { ...payment.progress, unansweredRounds: rounds + 1 };
  const payments = turn.use(TurnPayments);
  const happened = rounds === 0 ? ({ step: "waiting", detail: "transfer" } as const) : undefined;
  payments.change(payment, { progress, dueAt, waitingFor: "transfer" }, happened);
  payments.enqueue(dispatchJob(payment.payerId, { paymentId: payment.id, at: dueAt }));
}

async function endByTransfers(turn: Turn, payment: Payment): Promise<void> {
  const failed = payment.transfers.filter(({ status }) => status === "FAILED");
  const completedCents = failed.reduce((left, { amountCents }) => left - amountCents, payment.amountCents);
  const error = failure("transfer_failed");
  if (completedCents > 0) await completePayment(turn, payment, completedCents, failed.length > 0 ? error : null);
  else failPayment(turn, payment, error, { payersFault: failed.some(({ technical }) => !technical) });
}
