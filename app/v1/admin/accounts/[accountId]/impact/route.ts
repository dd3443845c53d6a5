import { impactSchema, previewImpact } from "@/lib/enforcement/preview-impact";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    operationId: "previewAccountImpact",
    path: "/v1/admin/accounts/{accountId}/impact",
    access: "viewer",
    tag: "Admin: enforcement",
    summary: "See what an action on an account would reach",
    response: impactSchema,
  },
  ({ actor, params }) => previewImpact(actor, { type: "account", id: params.accountId }),
);
