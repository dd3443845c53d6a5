import { removalSchema } from "@/lib/audit/record-audit";
import { route } from "@/lib/http/route";
import { revokeApiKey } from "@/lib/tenants/api-keys";
import { createdSchema } from "@/lib/tenants/create-tenant";

export const DELETE = route(
  {
    operationId: "revokeTenantApiKey",
    path: "/v1/admin/tenants/{tenantId}/api-keys/{keyId}",
    access: "admin",
    tag: "Admin: tenants",
    summary: "Revoke a tenant's API key",
    query: removalSchema,
    response: createdSchema,
  },
  ({ actor, params, query }) => revokeApiKey(actor, params.tenantId, params.keyId, query.reason),
);
