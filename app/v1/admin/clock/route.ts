import { route } from "@/lib/http/route";
import { clockSchema, frozenClockSchema, setClock } from "@/lib/operators/set-clock";

export const PUT = route(
  {
    operationId: "setClock",
    path: "/v1/admin/clock",
    access: "admin",
    tag: "Admin: operators",
    summary: "Freeze the test clock",
    description: "Only with BALDE_TEST_CLOCK=1; otherwise 404. The clock never goes back.",
    body: clockSchema,
    response: frozenClockSchema,
    errors: ["not_found"],
  },
  ({ actor, body }) => setClock(actor, body),
);
