import { TurnTrips } from "@/lib/lookups/turn-trips";
import { type Part, type Turn, WAIT } from "@/lib/meter/turn";
import { laneOf, type Payment } from "./payment";
import { advance, isNoLongerHeld } from "./resolve";
import { PAYMENT_JSON } from "./store";
import { askAboutTransfers } from "./transfer";
import { TurnPayments } from "./turn-payments";
import { retryOrFail, waitForTurn } from "./waiting";
import { dispatchJob } from "./wake";

/** A payer moves this many payments of a lane in one turn, and then the other payers have theirs. */
const LANE_FRONT = 24;

// The recursion steps from lane to lane through the index, so the cost does not grow with the length of the queue.
const READ_FRONTS = {
  name: "read-queue-fronts",
  text: `
    WITH RECURSIVE lanes (payer, lane) AS (
      SELECT payer, (SELECT min(lane) FROM payments WHERE payer_id = payer AND lane IS NOT NULL)
      FROM unnest($1::text[]) AS payer
      UNION ALL
      SELECT payer, (SELECT min(next.lane) FROM payments next WHERE next.payer_id = payer AND next.lane > lanes.lane)
      FROM lanes WHERE lane IS NOT NULL)
    SELECT ${PAYMENT_JSON} AS payment, p.place = ${LANE_FRONT} AS "endsFront"
    FROM lanes, LATERAL (
      SELECT *, row_number() OVER (ORDER BY id) AS place FROM payments
      WHERE payer_id = lanes.payer AND lane = lanes.lane ORDER BY id LIMIT ${LANE_FRONT}) p
    WHERE lanes.lane IS NOT NULL
    UNION ALL
    SELECT ${PAYMENT_JSON}, p.place = ${LANE_FRONT}
    FROM unnest($1::text[]) AS payer, LATERAL (
      SELECT *, row_number() OVER (ORDER BY due_at) AS place FROM payments
      WHERE payer_id = payer AND due_at <= statement_timestamp() ORDER BY due_at LIMIT ${LANE_FRONT}) p`,
};

/** `more`: there are payments that this turn did not read. `stalled`: the next waits for a trip in flight. */
export type QueueState = "idle" | "more" | "stalled";

type Queue = { payments: Set<Payment>; frontEnds: Set<Payment>; hasUnreadArrivals: boolean };

/** The front of each payer's queue, moved on in order of arrival after the turn's steps. */
export class TurnQueue implements Part {
  static readonly part = "queue";
  private wanted: string[] = [];
  private readonly queues = new Map<string, Queue>();

  constructor(private readonly turn: Turn) {}

  need(payerId: string): void {
    if (this.queues.has(payerId)) return;
    this.queues.set(payerId, { payments: new Set(), frontEnds: new Set(), hasUnreadArrivals: false });
    this.wanted.push(payerId);
  }

  load(): Promise<void> | undefined {
    const payerIds = this.wanted;
    if (payerIds.length === 0) return undefined;
    this.wanted = [];
    return this.turn.sql<{ payment: Payment; endsFront: boolean }>(READ_FRONTS, [payerIds]).then((rows) => {
      for (const row of rows) {
        const payment = this.turn.use(TurnPayments).adopt(row.payment);
        const queue = this.queues.get(payment.payerId) as Queue;
        queue.payments.add(payment);
        if (row.endsFront) queue.frontEnds.add(payment);
        if (row.endsFront && laneOf(payment) === "") queue.hasUnreadArrivals = true;
      }
    });
  }

  /** A payment accepted in this turn may leave in it too, unless earlier ones were left unread. */
  join(payment: Payment): void {
    const queue = this.queues.get(payment.payerId);
    if (queue && !queue.hasUnreadArrivals) queue.payments.add(payment);
    else this.turn.use(TurnPayments).enqueue(dispatchJob(payment.payerId));
  }

  /** The tenant in whose turn the payer's queue moves. */
  tenantOf(payerId: string): string | undefined {
    return this.queues.get(payerId)?.payments.values().next().value?.tenantId;
  }

  async moveAll(): Promise<Map<string, QueueState>> {
    const states = new Map<string, QueueState>();
    for (const [payerId, queue] of this.queues) states.set(payerId, await this.move(queue));
    return states;
  }

  private async move({ payments, frontEnds, hasUnreadArrivals }: Queue): Promise<QueueState> {
    let halted: QueueState | undefined;
    let more = hasUnreadArrivals;
    let hasMoreToRelease = false;
    for (const payment of [...payments].sort((a, b) => (a.id < b.id ? -1 : 1))) {
      const lane = laneOf(payment);
      const isDue = payment.dueAt !== null && payment.dueAt <= this.turn.realNow;
      if (lane === null) {
        if (isDue) this.resume(payment);
        more ||= isDue && frontEnds.has(payment);
      } else if (!halted) {
        if ((await advance(this.turn, payment)) === WAIT) halted = "stalled";
        // The rest of its lane is unread, and arrived before some of what follows.
        else if (frontEnds.has(payment) && laneOf(payment) !== lane) halted = "more";
      }
      if (halted === "stalled" && (await isNoLongerHeld(this.turn, payment))) {
        waitForTurn(this.turn, payment);
        hasMoreToRelease ||= frontEnds.has(payment);
      }
    }
    if (hasMoreToRelease) return "more";
    const awaitsLookup = [...payments].some(({ waitingFor }) => waitingFor === "keyLookup");
    return halted ?? (more ? "more" : awaitsLookup ? "stalled" : "idle");
  }

  /** Takes up what another instance, or an earlier round, left unanswered. */
  private resume(payment: Payment): void {
    if (payment.stage === "SENT") askAboutTransfers(this.turn, payment);
    else if (
      !this.turn
        .use(TurnTrips)
        .of(payment.payerId)
        .has(payment.progress.tripId ?? "")
    ) {
      retryOrFail(this.turn, payment);
    }
  }
}
