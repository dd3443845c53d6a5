import { route } from "@/lib/http/route";
import {
  readWooviCredentials,
  setWooviCredentials,
  wooviCredentialsChangeSchema,
  wooviCredentialsSchema,
} from "@/lib/providers/woovi/credentials";

const shared = {
  path: "/v1/admin/accounts/{accountId}/woovi-credentials",
  tag: "Admin: tenants",
  response: wooviCredentialsSchema,
} as const;

export const GET = route(
  {
    ...shared,
    operationId: "getWooviCredentials",
    access: "viewer",
    summary: "See whether an account has a Woovi AppID",
  },
  ({ actor, params }) => readWooviCredentials(actor, params.accountId),
);

export const PUT = route(
  {
    ...shared,
    operationId: "setWooviCredentials",
    access: "admin",
    summary: "Set an account's Woovi AppID",
    description: "It is stored encrypted, never shown again, and used from the next request on.",
    body: wooviCredentialsChangeSchema,
  },
  ({ actor, params, body }) => setWooviCredentials(actor, params.accountId, body),
);
