import type { Part, Turn } from "@/lib/meter/turn";
import { TurnBuckets } from "@/lib/meter/turn-buckets";
import type { Payment, Recipient } from "./payment";
import { TurnPayments } from "./turn-payments";
import { patienceEnd } from "./waiting";

/** With this many tokens to spare, it no longer matters who came first. */
const PLENTY = 1000;

const READ_PACED = {
  name: "read-paced-payments",
  text: `
    SELECT id, account_id AS "accountId", external_id AS "externalId" FROM payments WHERE waiting_for = 'pacing'
    ORDER BY id LIMIT ${PLENTY}`,
};

type Paced = Pick<Payment, "id" | "accountId" | "externalId">;

/** The fleet's paced payments, read once in a turn that has to ask. */
class TurnPacing implements Part {
  static readonly part = "pacing";
  private line: Paced[] | undefined;

  constructor(private readonly turn: Turn) {}

  /** Those of any payer that arrived before this one, less those that this turn has let go. */
  async countAhead({ id }: Payment): Promise<number> {
    this.line ??= await this.turn.sql<Paced>(READ_PACED);
    const payments = this.turn.use(TurnPayments);
    const hasLeft = (paced: Paced): boolean => {
      const known = payments.find(paced);
      return known !== undefined && known.waitingFor !== "pacing";
    };
    return this.line.filter((paced) => paced.id < id && !hasLeft(paced)).length;
  }
}

/**
 * While the institution's bucket is under a fifth, payments that can wait leave its last tokens to those that cannot.
 * Each token above that mark is kept for a paced payment, in order of arrival.
 */
export async function isPaced(turn: Turn, payment: Payment, recipient: Recipient): Promise<boolean> {
  if (payment.kind === "SYNC" || !recipient.document || turn.realNow >= patienceEnd(turn, payment)) return false;
  const { tokens, tripsInFlight, capacity } = await turn.use(TurnBuckets).institution();
  const spare = tokens - tripsInFlight - Math.ceil(capacity / 5);
  return spare < 0 || (spare < PLENTY && (await turn.use(TurnPacing).countAhead(payment)) > spare);
}
