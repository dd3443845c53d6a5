import { route } from "@/lib/http/route";
import { readTenantUsage, tenantUsageQuerySchema, tenantUsageSchema } from "@/lib/usage/tenant-usage";

export const GET = route(
  {
    operationId: "getTenantUsage",
    path: "/v1/usage",
    access: "integrator",
    tag: "Usage",
    summary: "Read the usage of every account",
    description: "The tenant's totals in one window, and its accounts from the worst state to the best.",
    query: tenantUsageQuerySchema,
    response: tenantUsageSchema,
  },
  ({ actor, query }) => readTenantUsage(actor, actor.tenantId, query),
);
