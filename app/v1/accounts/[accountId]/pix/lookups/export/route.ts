import { route } from "@/lib/http/route";
import { exportLookups, lookupExportQuerySchema } from "@/lib/usage/export-log";

export const GET = route(
  {
    operationId: "exportLookups",
    path: "/v1/accounts/{accountId}/pix/lookups/export",
    access: "integrator",
    tag: "Lookups",
    summary: "Export an account's lookups as CSV",
    description: "Streams every matching row, newest first: UTF-8, semicolons, decimal commas and Brasília time.",
    query: lookupExportQuerySchema,
  },
  ({ actor, params, query }) => exportLookups(actor, { accountId: params.accountId }, query),
);
