import { route } from "@/lib/http/route";
import { FAILURE_CODES, paymentErrorStatus, REFUSAL_CODES } from "@/lib/payments/answer";
import { cashOut, cashOutBodySchema, cashOutFailureReply, cashOutSchema } from "@/lib/payments/cash-out";

export const POST = route(
  {
    operationId: "cashOut",
    path: "/api/pix/cash-out",
    access: "integrator",
    tag: "Payments",
    summary: "Cash out to a key",
    description:
      "The same payment in another format. An ASYNC account is answered at once; a SYNC account waits, and gets a " +
      "failure as the error. Errors are {code, message, details}, with upper-case codes and Portuguese messages.",
    body: cashOutBodySchema,
    response: cashOutSchema,
    accountInBody: true,
    statuses: [201],
    errors: [...REFUSAL_CODES, ...FAILURE_CODES],
    errorStatus: paymentErrorStatus,
    failureReply: cashOutFailureReply,
  },
  ({ actor, body }) => cashOut(actor, body),
);
