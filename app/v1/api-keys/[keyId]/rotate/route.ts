import { route } from "@/lib/http/route";
import { rotateApiKey } from "@/lib/self-service/own-api-keys";
import { rotationSchema } from "@/lib/self-service/rotation";
import { issuedSchema } from "@/lib/tenants/api-keys";

export const POST = route(
  {
    operationId: "rotateOwnApiKey",
    path: "/v1/api-keys/{keyId}/rotate",
    access: "integrator",
    tag: "API keys",
    summary: "Rotate an API key",
    description: "Makes a key with the same name and access. The old one works until the overlap ends.",
    body: rotationSchema,
    response: issuedSchema,
    statuses: [201],
    errors: ["conflict"],
  },
  ({ actor, params, body }) => rotateApiKey(actor, params.keyId, body),
);
