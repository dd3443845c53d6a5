import { route } from "@/lib/http/route";
import { balanceSchema, readBalance } from "@/lib/payments/statement";

export const GET = route(
  {
    operationId: "getBalance",
    path: "/v1/accounts/{accountId}/balance",
    access: "integrator",
    tag: "Payments",
    summary: "Read an account's balance",
    response: balanceSchema,
  },
  ({ actor, params }) => readBalance(actor, { accountId: params.accountId }),
);
