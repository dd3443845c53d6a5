import { fleetQuerySchema, fleetSchema, readFleet } from "@/lib/fleet/read-fleet";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    operationId: "getFleet",
    path: "/v1/admin/fleet",
    access: "viewer",
    tag: "Admin: fleet",
    summary: "Read the institution's bucket, signs of a read attack and provider health",
    query: fleetQuerySchema,
    response: fleetSchema,
  },
  ({ actor, query }) => readFleet(actor, query),
);
