import { removalSchema } from "@/lib/audit/record-audit";
import { route } from "@/lib/http/route";
import { revokeToken } from "@/lib/operators/tokens";
import { createdSchema } from "@/lib/tenants/create-tenant";

export const DELETE = route(
  {
    operationId: "revokeOperatorToken",
    path: "/v1/admin/tokens/{tokenId}",
    access: "admin",
    tag: "Admin: operators",
    summary: "Revoke an operator's token",
    query: removalSchema,
    response: createdSchema,
  },
  ({ actor, params, query }) => revokeToken(actor, params.tokenId, query.reason),
);
