import { route } from "@/lib/http/route";
import { levelPolicySchema, readPolicy } from "@/lib/policies/read-policy";
import { policyChangeSchema, setPolicy } from "@/lib/policies/set-policy";

export const GET = route(
  {
    operationId: "getTenantPolicy",
    path: "/v1/admin/tenants/{tenantId}/policy",
    access: "viewer",
    tag: "Admin: limits",
    summary: "Read a tenant's policy",
    response: levelPolicySchema,
  },
  ({ actor, params }) => readPolicy(actor, { type: "tenant", id: params.tenantId }),
);

export const PUT = route(
  {
    operationId: "setTenantPolicy",
    path: "/v1/admin/tenants/{tenantId}/policy",
    access: "operator",
    tag: "Admin: limits",
    summary: "Replace a tenant's policy",
    body: policyChangeSchema,
    response: levelPolicySchema,
    errors: ["conflict"],
  },
  ({ actor, params, body }) => setPolicy(actor, { type: "tenant", id: params.tenantId }, body),
);
