import { route } from "@/lib/http/route";
import { createdSchema } from "@/lib/tenants/create-tenant";
import { accountChangeSchema, editTarget } from "@/lib/tenants/edit-target";
import { accountDetailSchema, readAccount } from "@/lib/tenants/read-target";

export const GET = route(
  {
    operationId: "getAccount",
    path: "/v1/admin/accounts/{accountId}",
    access: "viewer",
    tag: "Admin: tenants",
    summary: "Read an account",
    response: accountDetailSchema,
  },
  ({ actor, params }) => readAccount(actor, params.accountId),
);

export const PATCH = route(
  {
    operationId: "updateAccount",
    path: "/v1/admin/accounts/{accountId}",
    access: "admin",
    tag: "Admin: tenants",
    summary: "Change an account's name or acceptance",
    body: accountChangeSchema,
    response: createdSchema,
  },
  ({ actor, params, body }) => editTarget(actor, { type: "account", id: params.accountId }, body),
);
