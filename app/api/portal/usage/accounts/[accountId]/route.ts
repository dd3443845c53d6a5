import { z } from "zod";
import { portalRoute } from "@/lib/auth/portal-route";
import { readAccountScreen } from "@/lib/usage/screens";

export const GET = portalRoute("user", z.object({ accountId: z.string() }).catchall(z.string()), (actor, query) =>
  readAccountScreen(actor, query.accountId, Promise.resolve(query)),
);
