import { route } from "@/lib/http/route";
import { createAccount, newAccountSchema } from "@/lib/tenants/create-account";
import { createdSchema } from "@/lib/tenants/create-tenant";

export const POST = route(
  {
    operationId: "createAccount",
    path: "/v1/admin/tenants/{tenantId}/accounts",
    access: "admin",
    tag: "Admin: tenants",
    summary: "Create an account",
    body: newAccountSchema,
    response: createdSchema,
    statuses: [201],
  },
  ({ actor, params, body }) => createAccount(actor, params.tenantId, body),
);
