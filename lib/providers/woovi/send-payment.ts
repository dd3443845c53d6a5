import { z } from "zod";
import { parseKey } from "@/lib/pix/key";
import type { HttpReply } from "../http-client";
import { ProviderError, type TransferAnswer, type TransferOrder } from "../provider";
import { expectOk, optionalEndToEndId, providerText, readJson } from "../read-reply";
import { errorOf, NO_CREDENTIALS, type WooviApi } from "./api";
import {
  claimApproval,
  claimCreation,
  giveUp,
  giveUpUnsent,
  readApproval,
  releaseApproval,
  releaseCreation,
} from "./approvals";

const paymentReply = z.object({
  payment: z.object({ status: z.string(), value: z.coerce.number().nullish() }),
  transaction: z
    .object({ endToEndId: optionalEndToEndId, providerRejectedReason: providerText.optional().catch(undefined) })
    .nullish(),
});
type Payment = z.output<typeof paymentReply>;

const checkedRecipient = z.object({ pixKeyEndToEndId: z.string() });

const FAILED_STATUSES = new Set(["FAILED", "DENIED", "REJECTED"]);

/** Time-outs, processing errors and the paying institution's own lack of funds: no fault of the payer or the key. */
const TECHNICAL_REASON = /^(AB03|AB09|AB11|AM04|DT02|ED05|FF08)\b/;

/** Turned away at the door, before any work. */
const UNATTENDED_STATUSES = new Set([401, 403, 429]);

function readPayment(reply: HttpReply, { amountCents }: TransferOrder): Payment {
  const found = readJson(paymentReply, expectOk(reply));
  if ((found.payment.value ?? amountCents) !== amountCents)
    throw new ProviderError("this id has another amount at Woovi");
  return found;
}

/** Null proves little, as Woovi answers 400 to a missing payment and to other errors alike. */
async function findPayment(api: WooviApi, id: string, order: TransferOrder): Promise<Payment | null> {
  const reply = await api(`/payment/${encodeURIComponent(id)}`);
  return reply.status === 400 || reply.status === 404 ? null : readPayment(reply, order);
}

function paymentRequest(id: string, { key, amountCents, description, endToEndId, recipient }: TransferOrder): object {
  const { type } = parseKey(key);
  // A check's id serves one payment, and Woovi takes no id that it did not make.
  const isFirstAfterCheck = checkedRecipient.safeParse(recipient).data?.pixKeyEndToEndId === endToEndId;
  return {
    type: "PIX_KEY",
    correlationID: id,
    value: amountCents,
    destinationAlias: key,
    destinationAliasType: type === "EVP" ? "RANDOM" : type,
    comment: description,
    pixKeyEndToEndId: isFirstAfterCheck ? endToEndId : undefined,
  };
}

/** Any status that isn't known to be final is pending, new ones included. */
function answerOf({ payment, transaction }: Payment): TransferAnswer {
  const endToEndId = transaction?.endToEndId;
  if (payment.status === "CONFIRMED") return { status: "COMPLETED", endToEndId };
  if (!FAILED_STATUSES.has(payment.status)) return { status: "PENDING", endToEndId };
  const reason = transaction?.providerRejectedReason;
  return { status: "FAILED", reason, technical: TECHNICAL_REASON.test(reason ?? ""), endToEndId };
}

function neverSent(reason: string): TransferAnswer {
  return { status: "FAILED", reason, technical: true };
}

async function failUnlessApproved(id: string, reason: string): Promise<TransferAnswer> {
  if (await giveUp(id, reason)) return neverSent(reason);
  throw new ProviderError("an earlier approval may still take effect");
}

async function approve(api: WooviApi, id: string, order: TransferOrder): Promise<TransferAnswer> {
  if (!(await claimApproval(id))) return { status: "PENDING" };
  const reply = await api("/payment/approve", { correlationID: id });
  if (UNATTENDED_STATUSES.has(reply.status)) await releaseApproval(id);
  if (reply.status !== 400) return answerOf(readPayment(reply, order));

  // A refusal counts only once Woovi shows the request still unapproved.
  const reason = errorOf(reply);
  const after = await findPayment(api, id, order);
  if (!after) throw new ProviderError("the payment could not be read after its approval was refused");
  if (after.payment.status !== "CREATED") return answerOf(after);
  await releaseApproval(id);
  return failUnlessApproved(id, reason);
}

/**
 * Woovi rejects a repeated correlationID instead of replaying it, so every attempt starts by asking. A payment is
 * created and approved in two steps: creating moves nothing, so one that was never approved can safely be failed.
 */
export async function sendPayment(api: WooviApi | null, id: string, order: TransferOrder): Promise<TransferAnswer> {
  const approval = await readApproval(id);
  if (typeof approval?.failureReason === "string") return neverSent(approval.failureReason);
  if (!api) {
    if (await giveUpUnsent(id, NO_CREDENTIALS)) return neverSent(NO_CREDENTIALS);
    throw new ProviderError(`the payment may exist at Woovi, and ${NO_CREDENTIALS}`);
  }

  let found = await findPayment(api, id, order);
  if (!found) {
    // With the AppID of another Woovi account, the same id would be new there, and be paid again.
    if (!(await claimCreation(id, api.fingerprint)))
      throw new ProviderError("Woovi does not show a payment that may exist");
    const reply = await api("/payment", paymentRequest(id, order));
    if ((reply.status === 401 || reply.status === 403) && !approval?.createdWith) await releaseCreation(id);
    if (reply.status === 400) {
      const reason = errorOf(reply);
      if (/correlationID/i.test(reason)) throw new ProviderError("Woovi has the payment but did not show it");
      return failUnlessApproved(id, reason);
    }
    found = readPayment(reply, order);
  }
  if (found.payment.status === "CREATED") return approve(api, id, order);
  // Someone approved it in Woovi's panel: from now on it can no more be given up than one of ours.
  if (!approval?.outstanding) await claimApproval(id);
  return answerOf(found);
}
