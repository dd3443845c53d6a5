import type { Actor } from "@/lib/auth/actor";
import { failureReply, Reply } from "@/lib/http/reply";
import { type LookupRequest, lookUpKey } from "@/lib/lookups/look-up-key";
import { answerPayment, paymentErrorStatus } from "@/lib/payments/answer";
import { pay } from "@/lib/payments/pay";
import { presentPayment } from "@/lib/payments/present";
import { toReais } from "@/lib/pix/amount";
import { newId } from "@/lib/platform/ids";
import { requireSandbox } from "./sandbox-run";

/** A request as it would be written for the API, and the API's answer to it. */
export type Exchange = {
  request: { path: string; idempotencyKey?: string; body?: object };
  status: number;
  body: unknown;
};

export async function tryLookup(actor: Actor, accountId: string, request: LookupRequest): Promise<Exchange> {
  requireSandbox();
  const result = await lookUpKey(actor, accountId, request);
  const { status, body } = "owner" in result ? new Reply(200, result.owner) : failureReply(result.failure);
  const path = `/v1/accounts/${accountId}/pix/key/${encodeURIComponent(request.key)}${request.noCache ? "?noCache=true" : ""}`;
  return { request: { path }, status, body };
}

export async function tryPayment(
  actor: Actor,
  accountId: string,
  { key, amountCents }: { key: string; amountCents: number },
): Promise<Exchange> {
  requireSandbox();
  const externalId = newId("playground");
  const { status, body } = answerPayment(
    await pay(actor, accountId, { channel: "SYNC", externalId, key, amountCents }),
    (payment) => new Reply(payment.status === "PENDING" ? 202 : 200, presentPayment(payment)),
    (failure) => failureReply(failure, paymentErrorStatus(failure.code)),
  );
  return {
    request: {
      path: `/v1/accounts/${accountId}/pix/out`,
      idempotencyKey: externalId,
      body: { key, amount: toReais(amountCents) },
    },
    status,
    body,
  };
}
