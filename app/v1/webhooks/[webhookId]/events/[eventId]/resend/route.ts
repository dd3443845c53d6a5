import { route } from "@/lib/http/route";
import { sentEventSchema } from "@/lib/webhooks/list-events";
import { resendEvent } from "@/lib/webhooks/resend-events";

export const POST = route(
  {
    operationId: "resendWebhookEvent",
    path: "/v1/webhooks/{webhookId}/events/{eventId}/resend",
    access: "integrator",
    tag: "Webhooks",
    summary: "Send an event again",
    response: sentEventSchema,
    statuses: [202],
    errors: ["conflict"],
  },
  ({ actor, params }) => resendEvent(actor, params.webhookId, params.eventId),
);
