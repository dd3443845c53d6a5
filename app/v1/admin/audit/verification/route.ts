import { verificationSchema, verifyAudit, verifyQuerySchema } from "@/lib/audit/verify-audit";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    operationId: "verifyAudit",
    path: "/v1/admin/audit/verification",
    access: "viewer",
    tag: "Admin: audit",
    summary: "Verify the audit log's hash chain",
    query: verifyQuerySchema,
    response: verificationSchema,
  },
  ({ query }) => verifyAudit(query.head),
);
