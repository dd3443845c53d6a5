import { z } from "zod";
import { route } from "@/lib/http/route";
import { resendEvents, resendSchema } from "@/lib/webhooks/resend-events";

export const POST = route(
  {
    operationId: "resendWebhookEvents",
    path: "/v1/webhooks/{webhookId}/resend",
    access: "integrator",
    tag: "Webhooks",
    summary: "Send again the events since a time",
    body: resendSchema,
    response: z.object({ count: z.int() }),
    statuses: [202],
    errors: ["conflict"],
  },
  ({ actor, params, body }) => resendEvents(actor, params.webhookId, body),
);
