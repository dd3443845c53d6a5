import { route } from "@/lib/http/route";
import { pageQuerySchema, pageSchema } from "@/lib/platform/paging";
import { createdSchema } from "@/lib/tenants/create-tenant";
import { createUser, listUsers, newUserSchema, userSchema } from "@/lib/tenants/users";

export const GET = route(
  {
    operationId: "listTenantUsers",
    path: "/v1/admin/tenants/{tenantId}/users",
    access: "viewer",
    tag: "Admin: tenants",
    summary: "List a tenant's users",
    query: pageQuerySchema,
    response: pageSchema(userSchema),
  },
  ({ actor, params, query }) => listUsers(actor, params.tenantId, query),
);

export const POST = route(
  {
    operationId: "createTenantUser",
    path: "/v1/admin/tenants/{tenantId}/users",
    access: "admin",
    tag: "Admin: tenants",
    summary: "Create a portal user",
    body: newUserSchema,
    response: createdSchema,
    errors: ["conflict"],
    statuses: [201],
  },
  ({ actor, params, body }) => createUser(actor, params.tenantId, body),
);
