import { route } from "@/lib/http/route";
import { paymentSchema } from "@/lib/payments/present";
import { listPayments, paymentQuerySchema } from "@/lib/payments/read";
import { pageSchema } from "@/lib/platform/paging";

export const GET = route(
  {
    operationId: "listTenantPayments",
    path: "/v1/payments",
    access: "integrator",
    tag: "Payments",
    summary: "List or search the payments of all accounts",
    description: "Needs an API key that is not bound to an account.",
    query: paymentQuerySchema,
    response: pageSchema(paymentSchema),
  },
  ({ actor, query }) => listPayments(actor, { tenantId: actor.tenantId }, query),
);
