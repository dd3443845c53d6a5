import { listNotices, noticeSchema } from "@/lib/enforcement/notices";
import { route } from "@/lib/http/route";
import { pageQuerySchema, pageSchema } from "@/lib/platform/paging";

export const GET = route(
  {
    operationId: "listNotices",
    path: "/v1/notices",
    access: "integrator",
    tag: "Notices and reviews",
    summary: "List notices",
    description:
      "Warnings, tightenings, suspensions and their ends, newest first. The first page starts with any scheduled changes. Needs a key that is not bound to an account.",
    query: pageQuerySchema,
    response: pageSchema(noticeSchema),
  },
  ({ actor, query }) => listNotices(actor, query),
);
