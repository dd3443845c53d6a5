import { z } from "zod";
import { route } from "@/lib/http/route";
import { revokeOwnApiKey } from "@/lib/self-service/own-api-keys";

export const DELETE = route(
  {
    operationId: "revokeOwnApiKey",
    path: "/v1/api-keys/{keyId}",
    access: "integrator",
    tag: "API keys",
    summary: "Revoke an API key",
    description: "It holds from the next request, on every instance.",
    response: z.object({ id: z.string() }),
  },
  ({ actor, params }) => revokeOwnApiKey(actor, params.keyId),
);
