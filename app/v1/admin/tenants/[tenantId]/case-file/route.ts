import { caseFileSchema, readCaseFile } from "@/lib/enforcement/case-file";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    operationId: "getTenantCaseFile",
    path: "/v1/admin/tenants/{tenantId}/case-file",
    access: "viewer",
    tag: "Admin: audit",
    summary: "Read a tenant's case file",
    description:
      "Its numbers, daily traffic and refusals of the last 30 days, with the actions taken and their audit trail.",
    response: caseFileSchema,
  },
  ({ actor, params }) => readCaseFile(actor, { type: "tenant", id: params.tenantId }),
);
