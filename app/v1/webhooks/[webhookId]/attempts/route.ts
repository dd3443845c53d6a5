import { route } from "@/lib/http/route";
import { pageSchema } from "@/lib/platform/paging";
import { attemptSchema, attemptsQuerySchema, listAttempts } from "@/lib/webhooks/list-attempts";

export const GET = route(
  {
    operationId: "listWebhookAttempts",
    path: "/v1/webhooks/{webhookId}/attempts",
    access: "integrator",
    tag: "Webhooks",
    summary: "List an endpoint's delivery attempts",
    query: attemptsQuerySchema,
    response: pageSchema(attemptSchema),
  },
  ({ actor, params, query }) => listAttempts(actor, params.webhookId, query),
);
