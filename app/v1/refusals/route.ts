import { route } from "@/lib/http/route";
import { listRefusals, refusalQuerySchema, refusalSchema } from "@/lib/lookups/list-refusals";
import { pageSchema } from "@/lib/platform/paging";

export const GET = route(
  {
    operationId: "listTenantRefusals",
    path: "/v1/refusals",
    access: "integrator",
    tag: "Lookups",
    summary: "List the refusals of every account",
    description: "Newest first. Needs an API key that is not bound to an account.",
    query: refusalQuerySchema,
    response: pageSchema(refusalSchema),
  },
  ({ actor, query }) => listRefusals(actor, { tenantId: actor.tenantId }, query),
);
