"use server";

import { z } from "zod";
import { reasonSchema, removalSchema } from "@/lib/audit/record-audit";
import { action } from "@/lib/auth/action";
import { typedAmountSchema } from "@/lib/i18n/typed-number";
import { textSchema } from "@/lib/platform/validation";
import { createApiKey, newApiKeySchema, revokeApiKey } from "@/lib/tenants/api-keys";
import { createAccount, newAccountSchema } from "@/lib/tenants/create-account";
import { createTenant, nameSchema, newTenantSchema } from "@/lib/tenants/create-tenant";
import { creditAccount } from "@/lib/tenants/credit-account";
import { accountChangeSchema, editTarget } from "@/lib/tenants/edit-target";
import { targetSchema } from "@/lib/tenants/target";
import { updateUser, userChangeSchema } from "@/lib/tenants/update-user";
import { createUser, newUserSchema, removeUser } from "@/lib/tenants/users";

const id = z.string();

export const createTenantAction = action("admin", newTenantSchema, createTenant);

export const createAccountAction = action(
  "admin",
  newAccountSchema.extend({ tenantId: id }),
  (actor, { tenantId, ...input }) => createAccount(actor, tenantId, input),
);

export const editTargetAction = action(
  "admin",
  accountChangeSchema.extend({ target: targetSchema, name: nameSchema }),
  (actor, { target, ...change }) => editTarget(actor, target, change),
);

export const creditAccountAction = action(
  "admin",
  z.object({ accountId: id, amount: typedAmountSchema, reason: reasonSchema, idempotencyKey: textSchema(255) }),
  (actor, { accountId, amount, ...credit }) => creditAccount(actor, accountId, { ...credit, amountCents: amount }),
);

export const createTenantKeyAction = action(
  "admin",
  newApiKeySchema.extend({ tenantId: id }),
  (actor, { tenantId, ...input }) => createApiKey(actor, tenantId, input),
);

export const revokeTenantKeyAction = action("admin", removalSchema.extend({ tenantId: id, id }), (actor, input) =>
  revokeApiKey(actor, input.tenantId, input.id, input.reason),
);

export const createUserAction = action(
  "admin",
  newUserSchema.extend({ tenantId: id }),
  (actor, { tenantId, ...input }) => createUser(actor, tenantId, input),
);

export const updateUserAction = action(
  "admin",
  userChangeSchema.extend({ tenantId: id, id }),
  (actor, { tenantId, id, ...change }) => updateUser(actor, tenantId, id, change),
);

export const removeUserAction = action("admin", removalSchema.extend({ tenantId: id, id }), (actor, input) =>
  removeUser(actor, input.tenantId, input.id, input.reason),
);
