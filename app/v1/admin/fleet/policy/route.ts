import { route } from "@/lib/http/route";
import { FLEET, levelPolicySchema, readPolicy } from "@/lib/policies/read-policy";
import { policyChangeSchema, setPolicy } from "@/lib/policies/set-policy";

export const GET = route(
  {
    operationId: "getFleetPolicy",
    path: "/v1/admin/fleet/policy",
    access: "viewer",
    tag: "Admin: limits",
    summary: "Read the fleet's policy",
    response: levelPolicySchema,
  },
  ({ actor }) => readPolicy(actor, FLEET),
);

export const PUT = route(
  {
    operationId: "setFleetPolicy",
    path: "/v1/admin/fleet/policy",
    access: "operator",
    tag: "Admin: limits",
    summary: "Replace the fleet's policy",
    body: policyChangeSchema,
    response: levelPolicySchema,
    errors: ["conflict"],
  },
  ({ actor, body }) => setPolicy(actor, FLEET, body),
);
