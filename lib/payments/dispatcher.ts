import { setTimeout as sleep } from "node:timers/promises";
import { suspensionOf } from "@/lib/auth/access";
import { prepareSettlement, sendTrip } from "@/lib/lookups/trip";
import { decide } from "@/lib/meter/scheduler";
import type { Part, Step, Turn } from "@/lib/meter/turn";
import { TurnAccounts } from "@/lib/meter/turn-accounts";
import { gatewaySql } from "@/lib/platform/gateway-pool";
import { log } from "@/lib/platform/log";
import { metrics } from "@/lib/platform/metrics";
import { processWide } from "@/lib/platform/process-wide";
import { repeat, type Stop } from "@/lib/platform/repeat";
import { provider } from "@/lib/providers";
import type { TransferOrder } from "@/lib/providers/provider";
import { failPayment } from "./end";
import { hearTrip } from "./resolve";
import { findPayersToMove, findSuspendedPayments } from "./sweep";
import { ASKING_LEASE_MS, FIRST_PAUSE_MS, hearTransfers, type TransferReply } from "./transfer";
import { type Errand, type PaymentReference, TurnPayments } from "./turn-payments";
import { TurnQueue } from "./turn-queue";

const STALL_PAUSE_MS = 50;
const SWEEP_PAUSE_MS = 1000;

const state = processWide("dispatcher", () => ({
  stopping: false,
  failingSuspended: false,
  running: new Set<Promise<void>>(),
  /** Payments whose transfers this process is asking about. */
  asking: new Set<string>(),
  payersToLookAt: new Set<string>(),
}));

/** Work that nobody awaits. If it fails, its payment falls due and any instance takes it up. */
function inBackground(work: Promise<unknown>): void {
  const tracked: Promise<void> = work
    .catch((error: unknown) => log.warn({ err: error }, "a payment step failed and will be tried again"))
    .then(() => void state().running.delete(tracked));
  state().running.add(tracked);
}

/** Ends every turn that touches payments: moves the payers' queues, and runs the errands once they are committed. */
class TurnDispatcher implements Part {
  static readonly part = "dispatcher";

  constructor(private readonly turn: Turn) {}

  async finish(): Promise<void> {
    const queues = this.turn.use(TurnQueue);
    const states = state().stopping ? [] : await queues.moveAll();
    const { errands } = this.turn.use(TurnPayments);
    this.turn.afterCommit(() => {
      for (const errand of errands) inBackground(runErrand(errand));
      for (const [payerId, queue] of states) {
        if (queue !== "idle") lookAgain(payerId, queues.tenantOf(payerId), queue === "more" ? 0 : STALL_PAUSE_MS);
      }
    });
  }
}

/** Decides a step on payments. The payer's queue moves in the same turn, as the step may have made room. */
export function decidePayments<Result>(step: Step<Result>): Promise<Result> {
  return decide({
    ...step,
    prepare(turn) {
      step.prepare(turn);
      turn.use(TurnQueue).need(step.payerId);
      turn.use(TurnDispatcher);
    },
  });
}

export function dispatchPayments(payerId: string, tenantId?: string): Promise<void> {
  return decidePayments({ payerId, tenantId, prepare: () => {}, run: () => {} });
}

function lookAgain(payerId: string, tenantId: string | undefined, pauseMs: number): void {
  const { payersToLookAt } = state();
  if (payersToLookAt.has(payerId)) return;
  payersToLookAt.add(payerId);
  inBackground(
    sleep(pauseMs).then(() => {
      payersToLookAt.delete(payerId);
      return dispatchPayments(payerId, tenantId);
    }),
  );
}

async function sendTransfer(transferId: string, order: TransferOrder): Promise<TransferReply> {
  const stopTimer = metrics().providerSeconds.startTimer({ question: "transfer" });
  const answer = await provider().transfer(transferId, order);
  stopTimer();
  return { transferId, answer };
}

/** An open result is asked about again after a pause of its own, however long the other parts take. */
async function sendTransferTwice(transferId: string, order: TransferOrder): Promise<TransferReply[]> {
  const first = await sendTransfer(transferId, order);
  if (first.answer.status === "COMPLETED" || first.answer.status === "FAILED") return [first];
  await sleep(FIRST_PAUSE_MS);
  return [first, await sendTransfer(transferId, order)];
}

async function runErrand(errand: Errand): Promise<void> {
  const { payment } = errand;
  const step = { payerId: payment.payerId, tenantId: payment.tenantId, settles: true };
  if ("trip" in errand) {
    const trip = await sendTrip(errand.trip);
    return decidePayments({
      ...step,
      prepare(turn) {
        turn.use(TurnPayments).need(payment);
        prepareSettlement(turn, trip);
      },
      run: (turn) => hearTrip(turn, turn.use(TurnPayments).get(payment), trip),
    });
  }
  state().asking.add(payment.id);
  const send = errand.asksTwice ? sendTransferTwice : sendTransfer;
  const replies = (await Promise.all(errand.orders.map(({ transferId, order }) => send(transferId, order)))).flat();
  state().asking.delete(payment.id);
  return decidePayments({
    ...step,
    prepare: (turn) => turn.use(TurnPayments).need(payment),
    run: (turn) => hearTransfers(turn, turn.use(TurnPayments).get(payment), replies),
  });
}

const RENEW_LEASES = {
  name: "renew-transfer-leases",
  text: `
    UPDATE payments SET due_at = now() + interval '${ASKING_LEASE_MS} milliseconds'
    WHERE id = ANY (ARRAY(
      SELECT id FROM payments WHERE id = ANY ($1::text[]) AND stage = 'SENT' FOR NO KEY UPDATE SKIP LOCKED))`,
};

async function renewLeases(): Promise<void> {
  if (state().asking.size > 0) await gatewaySql(RENEW_LEASES, [[...state().asking]]);
}

/** A suspended account's payments may be far back in the queue of a payer that it shares with other accounts. */
async function failSuspended(payerIds: string[]): Promise<void> {
  const fail = (queued: PaymentReference): Promise<void> =>
    decidePayments({
      payerId: queued.payerId,
      prepare: (turn) => turn.use(TurnPayments).need(queued),
      run(turn) {
        const payment = turn.use(TurnPayments).get(queued);
        const suspension = suspensionOf(turn.use(TurnAccounts).get(payment.accountId), "write");
        if (suspension && payment.stage === "QUEUED") failPayment(turn, payment, suspension);
      },
    });
  await Promise.all((await findSuspendedPayments(payerIds)).map(fail));
}

/**
 * Finds what no job will: limits that opened with time, and whatever a killed instance left half done. It waits for no
 * turn, so a payer that is locked delays no other.
 */
async function sweep(): Promise<void> {
  const payers = await findPayersToMove();
  for (const { payerId, tenantId } of payers) lookAgain(payerId, tenantId, 0);
  if (state().failingSuspended) return;
  state().failingSuspended = true;
  const payerIds = payers.map(({ payerId }) => payerId);
  inBackground(failSuspended(payerIds).finally(() => (state().failingSuspended = false)));
}

/** Stopping starts no further payment, and waits for the trips and transfers in flight. */
export function startDispatcher(): Stop {
  state().stopping = false;
  const stopSweep = repeat("payment-sweep", SWEEP_PAUSE_MS, sweep);
  const stopRenewing = repeat("transfer-leases", ASKING_LEASE_MS / 3, renewLeases);
  return async () => {
    state().stopping = true;
    await stopSweep();
    while (state().running.size > 0) await Promise.all(state().running);
    await stopRenewing();
  };
}
