import { route } from "@/lib/http/route";
import { pageQuerySchema, pageSchema } from "@/lib/platform/paging";
import { createEndpoint, createEndpointSchema } from "@/lib/webhooks/create-endpoint";
import { endpointSchema, endpointWithSecretSchema } from "@/lib/webhooks/endpoint";
import { listEndpoints } from "@/lib/webhooks/list-endpoints";

const common = { path: "/v1/webhooks", access: "integrator", tag: "Webhooks" } as const;

export const POST = route(
  {
    ...common,
    operationId: "createWebhook",
    summary: "Add a webhook endpoint",
    description: "Like every webhook route, it needs an API key that is not bound to an account.",
    body: createEndpointSchema,
    response: endpointWithSecretSchema,
    statuses: [201],
    errors: ["conflict"],
  },
  ({ actor, body }) => createEndpoint(actor, body),
);

export const GET = route(
  {
    ...common,
    operationId: "listWebhooks",
    summary: "List webhook endpoints",
    query: pageQuerySchema,
    response: pageSchema(endpointSchema),
  },
  ({ actor, query }) => listEndpoints(actor, query),
);
