import { applyAction, newActionSchema } from "@/lib/enforcement/apply-action";
import { enforcementSchema, listActions } from "@/lib/enforcement/list-actions";
import { route } from "@/lib/http/route";
import { pageQuerySchema, pageSchema } from "@/lib/platform/paging";

export const GET = route(
  {
    operationId: "listTenantActions",
    path: "/v1/admin/tenants/{tenantId}/actions",
    access: "viewer",
    tag: "Admin: enforcement",
    summary: "List the actions that reached a tenant",
    query: pageQuerySchema,
    response: pageSchema(enforcementSchema),
  },
  ({ actor, params, query }) => listActions(actor, { type: "tenant", id: params.tenantId }, query),
);

export const POST = route(
  {
    operationId: "actOnTenant",
    path: "/v1/admin/tenants/{tenantId}/actions",
    access: "operator",
    tag: "Admin: enforcement",
    summary: "Warn, tighten, lift, suspend, disable or reactivate a tenant",
    body: newActionSchema,
    response: enforcementSchema,
    errors: ["conflict"],
    statuses: [201],
  },
  ({ actor, params, body }) => applyAction(actor, { type: "tenant", id: params.tenantId }, body),
);
