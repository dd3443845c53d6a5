import { route } from "@/lib/http/route";
import { pageQuerySchema, pageSchema } from "@/lib/platform/paging";
import { createOwnApiKey, ownApiKeySchema } from "@/lib/self-service/own-api-keys";
import { apiKeySchema, issuedSchema, listApiKeys } from "@/lib/tenants/api-keys";

const common = { path: "/v1/api-keys", access: "integrator", tag: "API keys" } as const;

export const POST = route(
  {
    ...common,
    operationId: "createOwnApiKey",
    summary: "Create an API key",
    description: "Needs a key that is not bound to an account, read-only or rotated.",
    body: ownApiKeySchema,
    response: issuedSchema,
    statuses: [201],
    errors: ["not_found"],
  },
  ({ actor, body }) => createOwnApiKey(actor, body),
);

export const GET = route(
  {
    ...common,
    operationId: "listOwnApiKeys",
    summary: "List the API keys that still work",
    query: pageQuerySchema,
    response: pageSchema(apiKeySchema),
  },
  ({ actor, query }) => listApiKeys(actor, actor.tenantId, query),
);
