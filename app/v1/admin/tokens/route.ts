import { route } from "@/lib/http/route";
import { createToken, listTokens, newTokenSchema, tokenSchema } from "@/lib/operators/tokens";
import { pageQuerySchema, pageSchema } from "@/lib/platform/paging";
import { issuedSchema } from "@/lib/tenants/api-keys";

export const GET = route(
  {
    operationId: "listOperatorTokens",
    path: "/v1/admin/tokens",
    access: "viewer",
    tag: "Admin: operators",
    summary: "List operators' tokens",
    query: pageQuerySchema,
    response: pageSchema(tokenSchema),
  },
  ({ actor, query }) => listTokens(actor, query),
);

export const POST = route(
  {
    operationId: "createOperatorToken",
    path: "/v1/admin/tokens",
    access: "admin",
    tag: "Admin: operators",
    summary: "Create a token for an operator",
    body: newTokenSchema,
    response: issuedSchema,
    errors: ["not_found"],
    statuses: [201],
  },
  ({ actor, body }) => createToken(actor, body),
);
