import { route } from "@/lib/http/route";
import { balanceSchema, readBalance } from "@/lib/payments/statement";

export const GET = route(
  {
    operationId: "getTenantBalance",
    path: "/v1/balance",
    access: "integrator",
    tag: "Payments",
    summary: "Read the sum of all accounts' balances",
    description: "Needs an API key that is not bound to an account.",
    response: balanceSchema,
  },
  ({ actor }) => readBalance(actor, { tenantId: actor.tenantId }),
);
