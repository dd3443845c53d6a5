import type { Turn } from "@/lib/meter/turn";
import { TurnBuckets } from "@/lib/meter/turn-buckets";
import type { Payment, Recipient } from "./payment";
import { TurnPayments } from "./turn-payments";
import { patienceEnd } from "./waiting";
import { dispatchJob } from "./wake";

const LOW_SHARE = 0.2;

const FIRST_PACED_OF_OTHERS = {
  name: "first-paced-payment",
  text: `
    SELECT id, payer_id AS "payerId" FROM payments WHERE waiting_for = 'pacing' AND payer_id <> $1 AND id < $2
    ORDER BY id LIMIT 1`,
};

/** While the institution's bucket is low, payments that can wait leave its last tokens to those that cannot. */
export async function isPaced(turn: Turn, payment: Payment, recipient: Recipient): Promise<boolean> {
  if (payment.kind === "SYNC" || !recipient.document || turn.realNow >= patienceEnd(turn, payment)) return false;
  const { tokens, tripsInFlight, capacity } = await turn.use(TurnBuckets).institution();
  if (tokens - tripsInFlight < capacity * LOW_SHARE) return true;
  if (payment.waitingFor !== "pacing") return false;
  // Paced payments leave in order of arrival across payers, so an earlier one of another payer is woken instead.
  const [earlier] = await turn.sql<{ payerId: string }>(FIRST_PACED_OF_OTHERS, [payment.payerId, payment.id]);
  if (earlier) turn.use(TurnPayments).enqueue(dispatchJob(earlier.payerId));
  return earlier !== undefined;
}
