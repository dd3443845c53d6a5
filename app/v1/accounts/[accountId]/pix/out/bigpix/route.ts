import { paymentRoute } from "@/lib/payments/answer";

export const POST = paymentRoute("BIGPIX", {
  operationId: "payInParts",
  path: "/v1/accounts/{accountId}/pix/out/bigpix",
  summary: "Queue a large payment in parts",
  description:
    "Resolves the key once and sends the fewest parts of at most R$ 15,000.00, up to 1,000 of them. It can end " +
    "PARTIAL; only completedAmount is debited.",
});
