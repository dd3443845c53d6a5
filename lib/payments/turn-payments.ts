import { prepareKey, type Trip } from "@/lib/lookups/trip";
import { TurnOpenTransfers } from "@/lib/lookups/turn-open-transfers";
import { TurnTrips } from "@/lib/lookups/turn-trips";
import type { Part, Turn } from "@/lib/meter/turn";
import { enqueue, type Job } from "@/lib/platform/queue";
import type { TransferOrder } from "@/lib/providers/provider";
import type { Payment, TimelineEntry, Transfer } from "./payment";
import { PAYMENT_JSON, type TransferRow, writePayments, writeTransfers } from "./store";
import { TurnLedger } from "./turn-ledger";

const MAX_TIMELINE_ENTRIES = 40;

/** Which payment, with enough to read all else that a step on it needs in the same round trip. */
export type PaymentReference = Pick<Payment, "id" | "payerId" | "accountId" | "keyHash" | "externalId">;

/** A call to the provider, to make once the turn has committed. */
export type Errand = { payment: PaymentReference & Pick<Payment, "tenantId"> } & (
  | { trip: Trip }
  | {
      orders: { transferId: string; order: TransferOrder }[];
      /** Set in a BigPix's first pass, where a part's next round may be minutes away. */
      asksTwice: boolean;
    }
);

type Name = Pick<Payment, "accountId" | "externalId">;

const nameOf = ({ accountId, externalId }: Name): string => `${accountId} ${externalId}`;

// Asked as a range, which only the unique index can serve. By equality, a plan made early reads all of an account's.
const READ_PAYMENTS = {
  name: "read-payments-by-external-id",
  text: `
    SELECT ${PAYMENT_JSON} AS payment
    FROM unnest($1::text[], $2::text[]) AS asked (account, external), LATERAL (
      SELECT * FROM payments WHERE (account_id, external_id) >= (asked.account, asked.external)
      ORDER BY account_id, external_id LIMIT 1) p
    WHERE p.account_id = asked.account AND p.external_id = asked.external`,
};

/** The payments of a turn: one copy of each, whichever way it was read. */
export class TurnPayments implements Part {
  static readonly part = "payments";
  readonly errands: Errand[] = [];
  private wanted: Name[] = [];
  private readonly payments = new Map<string, Payment>();
  private readonly changed = new Set<Payment>();
  private readonly changedTransfers = new Map<string, TransferRow>();
  private readonly jobs = new Map<string, Job>();

  constructor(private readonly turn: Turn) {}

  need(payment: Name & Pick<Payment, "keyHash">): void {
    this.wanted.push(payment);
    this.needSurroundings(payment);
  }

  private needSurroundings(payment: Pick<Payment, "accountId" | "keyHash">): void {
    prepareKey(this.turn, payment);
    this.turn.use(TurnLedger).need(payment.accountId);
  }

  load(): Promise<void> | undefined {
    const names = this.wanted;
    if (names.length === 0) return undefined;
    this.wanted = [];
    const columns = [names.map((name) => name.accountId), names.map((name) => name.externalId)];
    return this.turn.sql<{ payment: Payment }>(READ_PAYMENTS, columns).then((rows) => {
      for (const { payment } of rows) this.adopt(payment);
    });
  }

  /** Takes a payment just read, and returns the turn's copy of it. */
  adopt(payment: Payment): Payment {
    const known = this.find(payment);
    if (known) return known;
    this.payments.set(nameOf(payment), payment);
    if (payment.stage === "ENDED") return payment;
    this.needSurroundings(payment);
    if (payment.progress.awaitedTrip) this.turn.use(TurnTrips).needFailure(payment.progress.awaitedTrip);
    return payment;
  }

  find(name: Name): Payment | undefined {
    return this.payments.get(nameOf(name));
  }

  get(name: Name): Payment {
    const payment = this.find(name);
    if (!payment) throw new Error("The turn has not read this payment");
    return payment;
  }

  create(payment: Payment): void {
    this.payments.set(nameOf(payment), payment);
    this.change(payment, {}, { step: "accepted" });
  }

  change(payment: Payment, change: Partial<Payment>, happened?: Omit<TimelineEntry, "at">): void {
    this.changed.add(Object.assign(payment, change));
    const open = this.turn.use(TurnOpenTransfers);
    if (payment.kind === "SYNC" && payment.stage === "SENT" && !payment.waitingFor) open.add(payment);
    else open.remove(payment.id);
    if (!happened) return;
    // A payment that keeps waiting and trying loses the oldest of those entries, never its acceptance.
    if (payment.timeline.length === MAX_TIMELINE_ENTRIES) payment.timeline.splice(1, 1);
    payment.timeline.push({ at: this.turn.now, ...happened });
  }

  saveTransfer(payment: Payment, transfer: Transfer): void {
    this.changedTransfers.set(transfer.id, { paymentId: payment.id, ...transfer });
  }

  enqueue(job: Job): void {
    this.jobs.set(job.key, job);
  }

  write(): (Promise<unknown> | false)[] {
    const { sql } = this.turn;
    return [
      this.changed.size > 0 && writePayments(sql, [...this.changed]),
      this.changedTransfers.size > 0 && writeTransfers(sql, [...this.changedTransfers.values()]),
      enqueue(sql, [...this.jobs.values()]),
    ];
  }
}
