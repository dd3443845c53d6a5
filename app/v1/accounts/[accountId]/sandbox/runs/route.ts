import { route } from "@/lib/http/route";
import { runInSandbox, sandboxRunResultSchema, sandboxRunSchema } from "@/lib/usage/sandbox-run";

export const POST = route(
  {
    operationId: "runSandboxScenario",
    path: "/v1/accounts/{accountId}/sandbox/runs",
    access: "integrator",
    tag: "Sandbox",
    summary: "Run a burst or a scan",
    description:
      "Makes real lookups in the account's name, to show its limits closing. Only in the sandbox; elsewhere, 404.",
    body: sandboxRunSchema,
    response: sandboxRunResultSchema,
  },
  ({ actor, params, body }) => runInSandbox(actor, params.accountId, body),
);
