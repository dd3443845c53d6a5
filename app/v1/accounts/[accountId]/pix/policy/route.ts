import { route } from "@/lib/http/route";
import { policyInForceSchema, readPolicyInForce } from "@/lib/usage/policy-in-force";

export const GET = route(
  {
    operationId: "getPolicyInForce",
    path: "/v1/accounts/{accountId}/pix/policy",
    access: "integrator",
    tag: "Usage",
    summary: "Read the policy in force",
    description: "Each value that binds the account, with the level that it comes from.",
    response: policyInForceSchema,
  },
  ({ actor, params }) => readPolicyInForce(actor, params.accountId),
);
