import { expect, test } from "vitest";
import { POST as pay } from "@/app/v1/accounts/[accountId]/pix/out/route";
import { GET as balance } from "@/app/v1/balance/route";
import { GET as payments } from "@/app/v1/payments/route";
import { SANDBOX_KEYS } from "@/lib/providers/sandbox/catalogue";
import { call, newAccount } from "@/test/support/admin";

test("a tenant finds a payment of any of its accounts by any of its ids, and nobody else does", async () => {
  const { key: token, tenantId } = await newAccount({ balance: 100 });
  const { key: bound, accountId } = await newAccount({ tenantId, balance: 50, bound: true });
  const { key: stranger } = await newAccount();
  const { body } = await call(pay, {
    token: bound,
    params: { accountId },
    headers: { "idempotency-key": "order 17" },
    body: { key: SANDBOX_KEYS.found, amount: 19.99 },
  });
  const searches = ["order 17", body.transactionId, body.endToEndId].map((id) => ({ search: ` ${id} ` }));
  for (const query of [...searches, { externalId: "order 17" }]) {
    expect((await call(payments, { token, query })).body.items).toEqual([body]);
    expect((await call(payments, { token: stranger, query })).body.items).toEqual([]);
  }
  expect((await call(balance, { token })).body).toEqual({ available: 130.01, reserved: 0 });
  for (const handler of [payments, balance]) expect((await call(handler, { token: bound })).status).toBe(403);
});
