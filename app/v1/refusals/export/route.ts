import { route } from "@/lib/http/route";
import { exportRefusals, refusalExportQuerySchema } from "@/lib/usage/export-log";

export const GET = route(
  {
    operationId: "exportTenantRefusals",
    path: "/v1/refusals/export",
    access: "integrator",
    tag: "Lookups",
    summary: "Export the refusals of every account as CSV",
    description: "Streams every matching row, newest first: UTF-8, semicolons, decimal commas and Brasília time.",
    query: refusalExportQuerySchema,
  },
  ({ actor, query }) => exportRefusals(actor, { tenantId: actor.tenantId }, query),
);
