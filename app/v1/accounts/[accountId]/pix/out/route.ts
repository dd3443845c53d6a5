import { route } from "@/lib/http/route";
import { paymentRoute } from "@/lib/payments/answer";
import { paymentSchema } from "@/lib/payments/present";
import { listPayments, paymentQuerySchema } from "@/lib/payments/read";
import { pageSchema } from "@/lib/platform/paging";

export const POST = paymentRoute("SYNC", {
  operationId: "pay",
  path: "/v1/accounts/{accountId}/pix/out",
  summary: "Pay a key and wait",
  description:
    "200 once completed; 202 if it is still pending after the provider time-out. A failed payment is an error with " +
    "details.transactionId. The same Idempotency-Key and body again never pays twice.",
});

export const GET = route(
  {
    operationId: "listPayments",
    path: "/v1/accounts/{accountId}/pix/out",
    access: "integrator",
    tag: "Payments",
    summary: "List or search an account's payments",
    query: paymentQuerySchema,
    response: pageSchema(paymentSchema),
  },
  ({ actor, params, query }) => listPayments(actor, { accountId: params.accountId }, query),
);
