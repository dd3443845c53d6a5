import { route } from "@/lib/http/route";
import { cancelPayment } from "@/lib/payments/cancel";
import { paymentSchema } from "@/lib/payments/present";

export const POST = route(
  {
    operationId: "cancelPayment",
    path: "/v1/accounts/{accountId}/pix/out/{transactionId}/cancel",
    access: "integrator",
    tag: "Payments",
    summary: "Cancel a payment that is still waiting",
    description: "It fails with payment_cancelled and its amount is released. One that has left the queue answers 409.",
    response: paymentSchema,
    errors: ["conflict"],
  },
  ({ actor, params }) => cancelPayment(actor, params.accountId, params.transactionId),
);
