import { countedPageSchema } from "@/lib/fleet/counted-page";
import { accountsQuerySchema, fleetAccountSchema, listFleetAccounts } from "@/lib/fleet/list-accounts";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    operationId: "listFleetAccounts",
    path: "/v1/admin/accounts",
    access: "viewer",
    tag: "Admin: fleet",
    summary: "Search and sort every account",
    query: accountsQuerySchema,
    response: countedPageSchema(fleetAccountSchema),
  },
  ({ actor, query }) => listFleetAccounts(actor, query),
);
