import { route } from "@/lib/http/route";
import { pageQuerySchema, pageSchema } from "@/lib/platform/paging";
import { apiKeySchema, createApiKey, issuedSchema, listApiKeys, newApiKeySchema } from "@/lib/tenants/api-keys";

export const GET = route(
  {
    operationId: "listTenantApiKeys",
    path: "/v1/admin/tenants/{tenantId}/api-keys",
    access: "viewer",
    tag: "Admin: tenants",
    summary: "List a tenant's API keys",
    query: pageQuerySchema,
    response: pageSchema(apiKeySchema),
  },
  ({ actor, params, query }) => listApiKeys(actor, params.tenantId, query),
);

export const POST = route(
  {
    operationId: "createTenantApiKey",
    path: "/v1/admin/tenants/{tenantId}/api-keys",
    access: "admin",
    tag: "Admin: tenants",
    summary: "Create an API key for a tenant",
    body: newApiKeySchema,
    response: issuedSchema,
    statuses: [201],
  },
  ({ actor, params, body }) => createApiKey(actor, params.tenantId, body),
);
