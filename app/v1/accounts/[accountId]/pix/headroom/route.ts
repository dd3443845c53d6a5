import { route } from "@/lib/http/route";
import { measureAccount } from "@/lib/lookups/measure-account";
import { headroomOf, headroomSchema } from "@/lib/usage/headroom";

export const GET = route(
  {
    operationId: "getHeadroom",
    path: "/v1/accounts/{accountId}/pix/headroom",
    access: "integrator",
    tag: "Usage",
    summary: "Read an account's headroom",
    description:
      "How many more uncached lookups the account's own limits allow at this instant, and which of them closes first.",
    response: headroomSchema,
  },
  async ({ actor, params }) => headroomOf((await measureAccount(actor, params.accountId)).account),
);
