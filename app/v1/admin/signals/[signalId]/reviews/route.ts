import { z } from "zod";
import { route } from "@/lib/http/route";
import { reviewSignal } from "@/lib/signals/review-signal";
import { reviewSchema } from "@/lib/signals/schemas";

export const POST = route(
  {
    operationId: "reviewSignal",
    path: "/v1/admin/signals/{signalId}/reviews",
    access: "operator",
    tag: "Admin: fleet",
    summary: "Dismiss, snooze or reopen a signal",
    description: "A dismissed signal comes back if its count doubles. Audited; nothing changes for the account.",
    body: reviewSchema,
    response: z.object({ id: z.string() }),
    statuses: [201],
    errors: ["not_found"],
  },
  ({ actor, params, body }) => reviewSignal(actor, params.signalId, body),
);
