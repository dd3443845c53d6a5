import { route } from "@/lib/http/route";
import { getEvent, sentEventSchema } from "@/lib/webhooks/list-events";

export const GET = route(
  {
    operationId: "getWebhookEvent",
    path: "/v1/webhooks/{webhookId}/events/{eventId}",
    access: "integrator",
    tag: "Webhooks",
    summary: "Read an event",
    response: sentEventSchema,
  },
  ({ actor, params }) => getEvent(actor, params.webhookId, params.eventId),
);
