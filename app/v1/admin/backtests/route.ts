import { backtest } from "@/lib/backtest/backtest";
import { backtestSchema, proposalSchema } from "@/lib/backtest/schemas";
import { route } from "@/lib/http/route";

export const POST = route(
  {
    operationId: "runBacktest",
    path: "/v1/admin/backtests",
    access: "viewer",
    tag: "Admin: limits",
    summary: "Try a policy or a tightening on the last 30 days",
    description:
      "Decides the recorded requests again by the same rules, and stores nothing. It assumes that integrators would have sent the same requests, and that refused ones would have ended like the last ones served before them. Token buckets are not replayed.",
    body: proposalSchema,
    response: backtestSchema,
    errors: ["not_found", "too_many_requests"],
  },
  ({ actor, body }) => backtest(actor, body),
);
