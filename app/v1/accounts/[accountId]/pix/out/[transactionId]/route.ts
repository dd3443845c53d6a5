import { route } from "@/lib/http/route";
import { paymentSchema } from "@/lib/payments/present";
import { getPayment } from "@/lib/payments/read";

export const GET = route(
  {
    operationId: "getPayment",
    path: "/v1/accounts/{accountId}/pix/out/{transactionId}",
    access: "integrator",
    tag: "Payments",
    summary: "Read a payment",
    response: paymentSchema,
  },
  ({ actor, params }) => getPayment(actor, params.accountId, params.transactionId),
);
