import { removalSchema } from "@/lib/audit/record-audit";
import { route } from "@/lib/http/route";
import { operatorChangeSchema, removeOperator, updateOperator } from "@/lib/operators/operators";
import { createdSchema } from "@/lib/tenants/create-tenant";

export const PATCH = route(
  {
    operationId: "updateOperator",
    path: "/v1/admin/operators/{operatorId}",
    access: "admin",
    tag: "Admin: operators",
    summary: "Change an operator's role, password or second factor",
    body: operatorChangeSchema,
    response: createdSchema,
    errors: ["conflict"],
  },
  ({ actor, params, body }) => updateOperator(actor, params.operatorId, body),
);

export const DELETE = route(
  {
    operationId: "removeOperator",
    path: "/v1/admin/operators/{operatorId}",
    access: "admin",
    tag: "Admin: operators",
    summary: "Remove an operator, with their tokens",
    query: removalSchema,
    response: createdSchema,
    errors: ["conflict"],
  },
  ({ actor, params, query }) => removeOperator(actor, params.operatorId, query.reason),
);
