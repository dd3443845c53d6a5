import { auditItemSchema, auditQuerySchema, listAudit } from "@/lib/audit/list-audit";
import { route } from "@/lib/http/route";
import { pageSchema } from "@/lib/platform/paging";

export const GET = route(
  {
    operationId: "listAudit",
    path: "/v1/admin/audit",
    access: "viewer",
    tag: "Admin: audit",
    summary: "List the audit log",
    query: auditQuerySchema,
    response: pageSchema(auditItemSchema),
  },
  ({ actor, query }) => listAudit(actor, query),
);
