import type { Part, Turn } from "@/lib/meter/turn";

type OpenTransfer = { id: string; payerId: string; accountId: string };

const READ_OPEN_TRANSFERS = {
  name: "read-open-transfers",
  text: `
    SELECT id, payer_id AS "payerId", account_id AS "accountId" FROM payments
    WHERE payer_id = ANY ($1::text[]) AND kind = 'SYNC' AND stage = 'SENT' AND waiting_for IS NULL`,
};

/**
 * Synchronous payments whose transfer has not had its first answer. Their requests are still open, so like trips in
 * flight they may yet change what a simultaneous request gets.
 */
export class TurnOpenTransfers implements Part {
  static readonly part = "openTransfers";
  private loaded = false;
  private readonly transfers = new Map<string, OpenTransfer>();

  constructor(private readonly turn: Turn) {}

  load(): Promise<void> | undefined {
    if (this.loaded) return undefined;
    this.loaded = true;
    return this.turn.sql<OpenTransfer>(READ_OPEN_TRANSFERS, [this.turn.payerIds]).then((rows) => {
      for (const row of rows) this.add(row);
    });
  }

  add(transfer: OpenTransfer): void {
    this.transfers.set(transfer.id, transfer);
  }

  remove(paymentId: string): void {
    this.transfers.delete(paymentId);
  }

  ofPayer(payerId: string): OpenTransfer[] {
    return [...this.transfers.values()].filter((transfer) => transfer.payerId === payerId);
  }
}
