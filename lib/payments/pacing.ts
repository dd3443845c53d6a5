import type { Turn } from "@/lib/meter/turn";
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

/** Read once in each turn that has to ask. */
const pacedLines = new WeakMap<Turn, Paced[]>();

/** The paced payments of any payer that arrived before this one, less those that this turn has let go. */
async function countAhead(turn: Turn, { id }: Payment): Promise<number> {
  const line = pacedLines.get(turn) ?? (await turn.sql<Paced>(READ_PACED));
  pacedLines.set(turn, line);
  const payments = turn.use(TurnPayments);
  const hasLeft = (paced: Paced): boolean => {
    const known = payments.find(paced);
    return known !== undefined && known.waitingFor !== "pacing";
  };
  return line.filter((paced) => paced.id < id && !hasLeft(paced)).length;
}

/**
 * While the institution's bucket is under a fifth, payments that can wait leave its last tokens to those that cannot.
 * Each token above that mark is kept for a paced payment, in order of arrival.
 */
export async function isPaced(turn: Turn, payment: Payment, recipient: Recipient): Promise<boolean> {
  if (payment.kind === "SYNC" || !recipient.document || turn.realNow >= patienceEnd(turn, payment)) return false;
  const { tokens, tripsInFlight, capacity } = await turn.use(TurnBuckets).institution();
  const spare = tokens - tripsInFlight - Math.ceil(capacity / 5);
  return spare < 0 || (spare < PLENTY && (await countAhead(turn, payment)) > spare);
}
