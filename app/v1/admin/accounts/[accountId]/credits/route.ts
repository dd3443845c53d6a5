import { Reply } from "@/lib/http/reply";
import { route } from "@/lib/http/route";
import { idempotencyHeaderSchema } from "@/lib/platform/validation";
import { creditAccount, creditSchema, newCreditSchema } from "@/lib/tenants/credit-account";

export const POST = route(
  {
    operationId: "creditAccount",
    path: "/v1/admin/accounts/{accountId}/credits",
    access: "admin",
    tag: "Admin: tenants",
    summary: "Credit an account",
    body: newCreditSchema,
    headers: idempotencyHeaderSchema,
    response: creditSchema,
    errors: ["idempotency_conflict"],
    statuses: [201],
  },
  async ({ actor, params, body, headers }) => {
    const { replayed, ...credit } = await creditAccount(actor, params.accountId, {
      amountCents: body.amount,
      reason: body.reason,
      idempotencyKey: headers["idempotency-key"],
    });
    return new Reply(201, credit, replayed ? { "idempotent-replayed": "true" } : {});
  },
);
