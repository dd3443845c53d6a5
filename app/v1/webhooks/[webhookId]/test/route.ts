import { route } from "@/lib/http/route";
import { sentEventSchema } from "@/lib/webhooks/list-events";
import { sendTestEvent } from "@/lib/webhooks/send-test-event";

export const POST = route(
  {
    operationId: "testWebhook",
    path: "/v1/webhooks/{webhookId}/test",
    access: "integrator",
    tag: "Webhooks",
    summary: "Send a test event",
    response: sentEventSchema,
    statuses: [202],
    errors: ["conflict"],
  },
  ({ actor, params }) => sendTestEvent(actor, params.webhookId),
);
