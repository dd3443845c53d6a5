import type { Acceptance, AccountStatus, OperatorRole, TenantStatus } from "@/prisma/generated/enums";

/** An account, with the statuses that it and its tenant had when this request arrived. */
export type ReachedAccount = {
  id: string;
  tenantId: string;
  payerId: string;
  acceptance: Acceptance;
  status: AccountStatus;
  tenantStatus: TenantStatus;
};

/** An API key or a signed-in user of a tenant. Built anew for each request. */
export type Integrator = {
  kind: "integrator";
  /** The API key's or the user's. */
  id: string;
  name: string;
  tenantId: string;
  tenantStatus: TenantStatus;
  /** Set for a key that is bound to one account. */
  accountId: string | null;
  readOnly: boolean;
  /** The account of the request, when it was read together with the credential. */
  reached?: ReachedAccount | null;
};

export type Operator = { kind: "operator"; id: string; name: string; role: OperatorRole };

export type Actor = Integrator | Operator;
