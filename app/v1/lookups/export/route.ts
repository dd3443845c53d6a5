import { route } from "@/lib/http/route";
import { exportLookups, lookupExportQuerySchema } from "@/lib/usage/export-log";

export const GET = route(
  {
    operationId: "exportTenantLookups",
    path: "/v1/lookups/export",
    access: "integrator",
    tag: "Lookups",
    summary: "Export the lookups of every account as CSV",
    description: "Streams every matching row, newest first: UTF-8, semicolons, decimal commas and Brasília time.",
    query: lookupExportQuerySchema,
  },
  ({ actor, query }) => exportLookups(actor, { tenantId: actor.tenantId }, query),
);
