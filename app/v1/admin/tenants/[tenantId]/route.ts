import { route } from "@/lib/http/route";
import { createdSchema } from "@/lib/tenants/create-tenant";
import { editTarget, tenantChangeSchema } from "@/lib/tenants/edit-target";
import { readTenant, tenantDetailSchema } from "@/lib/tenants/read-target";

export const GET = route(
  {
    operationId: "getTenant",
    path: "/v1/admin/tenants/{tenantId}",
    access: "viewer",
    tag: "Admin: tenants",
    summary: "Read a tenant",
    response: tenantDetailSchema,
  },
  ({ actor, params }) => readTenant(actor, params.tenantId),
);

export const PATCH = route(
  {
    operationId: "updateTenant",
    path: "/v1/admin/tenants/{tenantId}",
    access: "admin",
    tag: "Admin: tenants",
    summary: "Rename a tenant",
    body: tenantChangeSchema,
    response: createdSchema,
  },
  ({ actor, params, body }) => editTarget(actor, { type: "tenant", id: params.tenantId }, body),
);
