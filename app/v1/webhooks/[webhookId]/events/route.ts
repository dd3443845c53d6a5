import { route } from "@/lib/http/route";
import { pageSchema } from "@/lib/platform/paging";
import { eventsQuerySchema, listEvents, sentEventSchema } from "@/lib/webhooks/list-events";

export const GET = route(
  {
    operationId: "listWebhookEvents",
    path: "/v1/webhooks/{webhookId}/events",
    access: "integrator",
    tag: "Webhooks",
    summary: "List an endpoint's events",
    query: eventsQuerySchema,
    response: pageSchema(sentEventSchema),
  },
  ({ actor, params, query }) => listEvents(actor, params.webhookId, query),
);
