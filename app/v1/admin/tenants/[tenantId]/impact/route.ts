import { impactSchema, previewImpact } from "@/lib/enforcement/preview-impact";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    operationId: "previewTenantImpact",
    path: "/v1/admin/tenants/{tenantId}/impact",
    access: "viewer",
    tag: "Admin: enforcement",
    summary: "See what an action on a tenant would reach",
    response: impactSchema,
  },
  ({ actor, params }) => previewImpact(actor, { type: "tenant", id: params.tenantId }),
);
