import { paymentRoute } from "@/lib/payments/answer";

export const POST = paymentRoute("ASYNC", {
  operationId: "payLater",
  path: "/v1/accounts/{accountId}/pix/out/async",
  summary: "Queue a payment to a key",
  description: "Reserves the amount and answers at once. The payment waits its turn, and a webhook tells how it ended.",
});
