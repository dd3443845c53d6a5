import { route } from "@/lib/http/route";
import { levelPolicySchema, readPolicy } from "@/lib/policies/read-policy";
import { policyChangeSchema, setPolicy } from "@/lib/policies/set-policy";

export const GET = route(
  {
    operationId: "getAccountPolicy",
    path: "/v1/admin/accounts/{accountId}/policy",
    access: "viewer",
    tag: "Admin: limits",
    summary: "Read an account's policy",
    response: levelPolicySchema,
  },
  ({ actor, params }) => readPolicy(actor, { type: "account", id: params.accountId }),
);

export const PUT = route(
  {
    operationId: "setAccountPolicy",
    path: "/v1/admin/accounts/{accountId}/policy",
    access: "operator",
    tag: "Admin: limits",
    summary: "Replace an account's policy",
    body: policyChangeSchema,
    response: levelPolicySchema,
    errors: ["conflict"],
  },
  ({ actor, params, body }) => setPolicy(actor, { type: "account", id: params.accountId }, body),
);
