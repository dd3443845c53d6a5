import { route } from "@/lib/http/route";
import { rotationSchema } from "@/lib/self-service/rotation";
import { endpointWithSecretSchema } from "@/lib/webhooks/endpoint";
import { rotateSecret } from "@/lib/webhooks/rotate-secret";

export const POST = route(
  {
    operationId: "rotateWebhookSecret",
    path: "/v1/webhooks/{webhookId}/rotate",
    access: "integrator",
    tag: "Webhooks",
    summary: "Rotate an endpoint's secret",
    description: "During the overlap, every request is signed with both secrets.",
    body: rotationSchema,
    response: endpointWithSecretSchema,
  },
  ({ actor, params, body }) => rotateSecret(actor, params.webhookId, body),
);
