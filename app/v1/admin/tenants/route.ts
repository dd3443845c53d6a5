import { route } from "@/lib/http/route";
import { createdSchema, createTenant, newTenantSchema } from "@/lib/tenants/create-tenant";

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
