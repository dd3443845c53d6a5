import { removalSchema } from "@/lib/audit/record-audit";
import { route } from "@/lib/http/route";
import { createdSchema } from "@/lib/tenants/create-tenant";
import { updateUser, userChangeSchema } from "@/lib/tenants/update-user";
import { removeUser } from "@/lib/tenants/users";

export const PATCH = route(
  {
    operationId: "updateTenantUser",
    path: "/v1/admin/tenants/{tenantId}/users/{userId}",
    access: "admin",
    tag: "Admin: tenants",
    summary: "Change a user's name, password or second factor",
    body: userChangeSchema,
    response: createdSchema,
  },
  ({ actor, params, body }) => updateUser(actor, params.tenantId, params.userId, body),
);

export const DELETE = route(
  {
    operationId: "removeTenantUser",
    path: "/v1/admin/tenants/{tenantId}/users/{userId}",
    access: "admin",
    tag: "Admin: tenants",
    summary: "Remove a portal user",
    query: removalSchema,
    response: createdSchema,
  },
  ({ actor, params, query }) => removeUser(actor, params.tenantId, params.userId, query.reason),
);
