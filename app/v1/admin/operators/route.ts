import { route } from "@/lib/http/route";
import { createOperator, listOperators, newOperatorSchema } from "@/lib/operators/operators";
import { pageQuerySchema, pageSchema } from "@/lib/platform/paging";
import { createdSchema } from "@/lib/tenants/create-tenant";
import { userSchema } from "@/lib/tenants/users";

export const GET = route(
  {
    operationId: "listOperators",
    path: "/v1/admin/operators",
    access: "viewer",
    tag: "Admin: operators",
    summary: "List the operators",
    query: pageQuerySchema,
    response: pageSchema(userSchema),
  },
  ({ actor, query }) => listOperators(actor, query),
);

export const POST = route(
  {
    operationId: "createOperator",
    path: "/v1/admin/operators",
    access: "admin",
    tag: "Admin: operators",
    summary: "Create an operator",
    body: newOperatorSchema,
    response: createdSchema,
    errors: ["conflict"],
    statuses: [201],
  },
  ({ actor, body }) => createOperator(actor, body),
);
