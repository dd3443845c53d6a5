import { countedPageSchema } from "@/lib/fleet/counted-page";
import { route } from "@/lib/http/route";
import { listQueue, queueQuerySchema } from "@/lib/signals/list-queue";
import { queueItemSchema } from "@/lib/signals/schemas";

export const GET = route(
  {
    operationId: "listReviewQueue",
    path: "/v1/admin/signals",
    access: "viewer",
    tag: "Admin: fleet",
    summary: "List the accounts and tenants that have signals, worst first",
    query: queueQuerySchema,
    response: countedPageSchema(queueItemSchema),
  },
  ({ actor, query }) => listQueue(actor, query),
);
