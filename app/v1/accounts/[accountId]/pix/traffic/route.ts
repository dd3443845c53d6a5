import { route } from "@/lib/http/route";
import { measureAccount } from "@/lib/lookups/measure-account";
import { trafficOf, trafficSchema } from "@/lib/usage/traffic";
import { windowQuerySchema } from "@/lib/usage/window";

export const GET = route(
  {
    operationId: "getTraffic",
    path: "/v1/accounts/{accountId}/pix/traffic",
    access: "integrator",
    tag: "Usage",
    summary: "Read an account's traffic over time",
    description: "Lookups by outcome, completed payments and refusals, in even steps across one window.",
    query: windowQuerySchema,
    response: trafficSchema,
  },
  async ({ actor, params, query }) => trafficOf(await measureAccount(actor, params.accountId), query.window),
);
