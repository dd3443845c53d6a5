import { applyAction, newActionSchema } from "@/lib/enforcement/apply-action";
import { enforcementSchema, listActions } from "@/lib/enforcement/list-actions";
import { route } from "@/lib/http/route";
import { pageQuerySchema, pageSchema } from "@/lib/platform/paging";

export const GET = route(
  {
    operationId: "listAccountActions",
    path: "/v1/admin/accounts/{accountId}/actions",
    access: "viewer",
    tag: "Admin: enforcement",
    summary: "List the actions that reached an account",
    query: pageQuerySchema,
    response: pageSchema(enforcementSchema),
  },
  ({ actor, params, query }) => listActions(actor, { type: "account", id: params.accountId }, query),
);

export const POST = route(
  {
    operationId: "actOnAccount",
    path: "/v1/admin/accounts/{accountId}/actions",
    access: "operator",
    tag: "Admin: enforcement",
    summary: "Warn, tighten, lift, suspend or reactivate an account",
    body: newActionSchema,
    response: enforcementSchema,
    errors: ["conflict"],
    statuses: [201],
  },
  ({ actor, params, body }) => applyAction(actor, { type: "account", id: params.accountId }, body),
);
