import { countedPageSchema } from "@/lib/fleet/counted-page";
import { fleetTenantSchema, listFleetTenants, tenantsQuerySchema } from "@/lib/fleet/list-tenants";
import { route } from "@/lib/http/route";
import { createdSchema, createTenant, newTenantSchema } from "@/lib/tenants/create-tenant";

export const GET = route(
  {
    operationId: "listFleetTenants",
    path: "/v1/admin/tenants",
    access: "viewer",
    tag: "Admin: fleet",
    summary: "Search and sort every tenant",
    query: tenantsQuerySchema,
    response: countedPageSchema(fleetTenantSchema),
  },
  ({ actor, query }) => listFleetTenants(actor, query),
);

export const POST = route(
  {
    operationId: "createTenant",
    path: "/v1/admin/tenants",
    access: "admin",
    tag: "Admin: tenants",
    summary: "Create a tenant",
    body: newTenantSchema,
    response: createdSchema,
    statuses: [201],
  },
  ({ actor, body }) => createTenant(actor, body),
);
