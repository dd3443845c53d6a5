import { route } from "@/lib/http/route";
import { pageQuerySchema, pageSchema } from "@/lib/platform/paging";
import { exceptionSchema, listExceptions } from "@/lib/policies/list-exceptions";

export const GET = route(
  {
    operationId: "listPolicyExceptions",
    path: "/v1/admin/policies",
    access: "viewer",
    tag: "Admin: limits",
    summary: "List the tenants and accounts with a policy or a tightening of their own",
    query: pageQuerySchema,
    response: pageSchema(exceptionSchema),
  },
  ({ actor, query }) => listExceptions(actor, query),
);
