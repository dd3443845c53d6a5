import { auditFilterSchema, exportAudit } from "@/lib/audit/list-audit";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    operationId: "exportAudit",
    path: "/v1/admin/audit/export",
    access: "viewer",
    tag: "Admin: audit",
    summary: "Export the audit log as CSV",
    query: auditFilterSchema,
  },
  async ({ actor, query }) => exportAudit(actor, query),
);
