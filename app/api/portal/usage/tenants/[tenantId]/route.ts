import { z } from "zod";
import { portalRoute } from "@/lib/auth/portal-route";
import { readTenantScreen } from "@/lib/usage/screens";

export const GET = portalRoute("user", z.object({ tenantId: z.string() }).catchall(z.string()), (actor, query) =>
  readTenantScreen(actor, query.tenantId, Promise.resolve(query)),
);
