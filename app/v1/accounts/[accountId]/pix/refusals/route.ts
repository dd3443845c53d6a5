import { route } from "@/lib/http/route";
import { listRefusals, refusalQuerySchema, refusalSchema } from "@/lib/lookups/list-refusals";
import { pageSchema } from "@/lib/platform/paging";

export const GET = route(
  {
    operationId: "listRefusals",
    path: "/v1/accounts/{accountId}/pix/refusals",
    access: "integrator",
    tag: "Lookups",
    summary: "List an account's refusals",
    description: "One row for each 429 of the last 30 days, newest first, with the numbers as they stood.",
    query: refusalQuerySchema,
    response: pageSchema(refusalSchema),
  },
  ({ actor, params, query }) => listRefusals(actor, { accountId: params.accountId }, query),
);
