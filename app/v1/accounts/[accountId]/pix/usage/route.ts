import { route } from "@/lib/http/route";
import { readUsage, usageSchema } from "@/lib/lookups/read-usage";

export const GET = route(
  {
    operationId: "getUsage",
    path: "/v1/accounts/{accountId}/pix/usage",
    access: "integrator",
    tag: "Lookups",
    summary: "Read an account's usage",
    description: "The very numbers that decide the account's next lookup. Reading them spends nothing.",
    response: usageSchema,
  },
  ({ actor, params }) => readUsage(actor, params.accountId),
);
