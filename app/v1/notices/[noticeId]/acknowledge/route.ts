import { acknowledgeNotice } from "@/lib/enforcement/notices";
import { route } from "@/lib/http/route";
import { createdSchema } from "@/lib/tenants/create-tenant";

export const POST = route(
  {
    operationId: "acknowledgeNotice",
    path: "/v1/notices/{noticeId}/acknowledge",
    access: "integrator",
    tag: "Notices and reviews",
    summary: "Acknowledge a notice",
    description: "Takes it off the portal's pages for the whole team. It stays in force.",
    response: createdSchema,
  },
  ({ actor, params }) => acknowledgeNotice(actor, params.noticeId),
);
