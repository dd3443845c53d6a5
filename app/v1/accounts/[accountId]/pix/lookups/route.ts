import { route } from "@/lib/http/route";
import { listLookups, lookupQuerySchema, lookupSchema } from "@/lib/lookups/list-lookups";
import { pageSchema } from "@/lib/platform/paging";

export const GET = route(
  {
    operationId: "listLookups",
    path: "/v1/accounts/{accountId}/pix/lookups",
    access: "integrator",
    tag: "Lookups",
    summary: "List an account's lookups",
    description: "Every trip and every malformed key, newest first. Cache hits and refusals are not lookups.",
    query: lookupQuerySchema,
    response: pageSchema(lookupSchema),
  },
  ({ actor, params, query }) => listLookups(actor, { accountId: params.accountId }, query),
);
