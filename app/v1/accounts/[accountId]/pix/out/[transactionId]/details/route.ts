import { route } from "@/lib/http/route";
import { getPaymentDetails, paymentDetailsSchema } from "@/lib/payments/read";

export const GET = route(
  {
    operationId: "getPaymentDetails",
    path: "/v1/accounts/{accountId}/pix/out/{transactionId}/details",
    access: "integrator",
    tag: "Payments",
    summary: "Read a payment's timeline and recipient",
    response: paymentDetailsSchema,
  },
  ({ actor, params }) => getPaymentDetails(actor, { accountId: params.accountId }, params.transactionId),
);
