import { route } from "@/lib/http/route";
import { listLookups, lookupQuerySchema, lookupSchema } from "@/lib/lookups/list-lookups";
import { pageSchema } from "@/lib/platform/paging";

export const GET = route(
  {
    operationId: "listTenantLookups",
    path: "/v1/lookups",
    access: "integrator",
    tag: "Lookups",
    summary: "List the lookups of every account",
    description: "Newest first. Needs an API key that is not bound to an account.",
    query: lookupQuerySchema,
    response: pageSchema(lookupSchema),
  },
  ({ actor, query }) => listLookups(actor, { tenantId: actor.tenantId }, query),
);
