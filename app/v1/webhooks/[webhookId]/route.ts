import { z } from "zod";
import { route } from "@/lib/http/route";
import { deleteEndpoint } from "@/lib/webhooks/delete-endpoint";
import { endpointSchema } from "@/lib/webhooks/endpoint";
import { getEndpoint } from "@/lib/webhooks/list-endpoints";
import { updateEndpoint, updateEndpointSchema } from "@/lib/webhooks/update-endpoint";

const common = { path: "/v1/webhooks/{webhookId}", access: "integrator", tag: "Webhooks" } as const;

export const GET = route(
  { ...common, operationId: "getWebhook", summary: "Read a webhook endpoint", response: endpointSchema },
  ({ actor, params }) => getEndpoint(actor, params.webhookId),
);

export const PATCH = route(
  {
    ...common,
    operationId: "updateWebhook",
    summary: "Change, disable or enable a webhook endpoint",
    body: updateEndpointSchema,
    response: endpointSchema,
  },
  ({ actor, params, body }) => updateEndpoint(actor, params.webhookId, body),
);

export const DELETE = route(
  {
    ...common,
    operationId: "deleteWebhook",
    summary: "Delete a webhook endpoint with its events and attempts",
    response: z.object({ id: z.string() }),
  },
  ({ actor, params }) => deleteEndpoint(actor, params.webhookId),
);
