import { failureReply, Reply } from "@/lib/http/reply";
import { type RouteHandler, route } from "@/lib/http/route";
import { ERRORS, type ErrorCode, type Failure } from "@/lib/platform/errors";
import { idempotencyHeaderSchema } from "@/lib/platform/validation";
import type { Acceptance } from "./accept";
import { pay } from "./pay";
import type { Payment } from "./payment";
import { paymentSchema, presentPayment } from "./present";
import { paymentBodySchema } from "./request";

export const REFUSAL_CODES: ErrorCode[] = [
  "invalid_pix_key",
  "idempotency_conflict",
  "pix_key_not_found",
  "insufficient_funds",
  "dict_lookup_limit_exceeded",
  "dict_token_bucket_empty",
  "partner_rate_limited",
];
export const FAILURE_CODES: ErrorCode[] = [
  "pix_key_rejected",
  "recipient_document_mismatch",
  "transfer_failed",
  "provider_unavailable",
];

/** To a payment a missing key is not a missing resource. */
export function paymentErrorStatus(code: ErrorCode): number {
  return code === "pix_key_not_found" ? 422 : ERRORS[code].status;
}

/** A refusal, or the failure of a synchronous payment, is an error; anything else shows the payment. */
export function answerPayment(
  accepted: Acceptance,
  show: (payment: Payment) => Reply,
  showError: (failure: Failure) => Reply,
): Reply {
  if ("failure" in accepted) return showError(accepted.failure);
  const { payment, replayed } = accepted;
  const error = payment.kind === "SYNC" && payment.error;
  const reply = error
    ? showError({ ...error, details: { ...error.details, transactionId: payment.id } })
    : show(payment);
  return replayed ? reply.withHeaders({ "idempotent-replayed": "true" }) : reply;
}

type PaymentRoute = {
  operationId: string;
  path: `/v1/accounts/{accountId}/pix/out${"" | "/async" | "/bigpix"}`;
  summary: string;
  description: string;
};

/** The three payment routes of /v1 differ only in their channel. */
export function paymentRoute(channel: "SYNC" | "ASYNC" | "BIGPIX", spec: PaymentRoute): RouteHandler {
  const isSync = channel === "SYNC";
  return route(
    {
      ...spec,
      access: "integrator",
      tag: "Payments",
      headers: idempotencyHeaderSchema,
      body: paymentBodySchema,
      response: paymentSchema,
      statuses: isSync ? [200, 202] : [202],
      errors: isSync ? [...REFUSAL_CODES, ...FAILURE_CODES] : REFUSAL_CODES,
      errorStatus: paymentErrorStatus,
    },
    async ({ actor, params, headers, body: { amount, ...body } }) =>
      answerPayment(
        await pay(actor, params.accountId, {
          ...body,
          channel,
          amountCents: amount,
          externalId: headers["idempotency-key"],
        }),
        (payment) => new Reply(isSync && payment.status === "COMPLETED" ? 200 : 202, presentPayment(payment)),
        (failure) => failureReply(failure, paymentErrorStatus(failure.code)),
      ),
  );
}
