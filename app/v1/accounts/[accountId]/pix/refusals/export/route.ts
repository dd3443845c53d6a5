import { route } from "@/lib/http/route";
import { exportRefusals, refusalExportQuerySchema } from "@/lib/usage/export-log";

export const GET = route(
  {
    operationId: "exportRefusals",
    path: "/v1/accounts/{accountId}/pix/refusals/export",
    access: "integrator",
    tag: "Lookups",
    summary: "Export an account's refusals as CSV",
    description: "Streams every matching row, newest first: UTF-8, semicolons, decimal commas and Brasília time.",
    query: refusalExportQuerySchema,
  },
  ({ actor, params, query }) => exportRefusals(actor, { accountId: params.accountId }, query),
);
