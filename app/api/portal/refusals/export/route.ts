import { portalRoute } from "@/lib/auth/portal-route";
import { exportRefusals } from "@/lib/usage/export-log";
import { logFiltersSchema, logScope } from "@/lib/usage/log-filters";

export const GET = portalRoute("integrator", logFiltersSchema, (actor, filters) =>
  exportRefusals(actor, logScope(actor.tenantId, filters.accountId), filters),
);
