import { beforeAll, expect, test } from "vitest";
import { authenticateApiKey } from "@/lib/auth/api-key";
import { verifyPassword } from "@/lib/auth/password";
import { backtest } from "@/lib/backtest/backtest";
import { createDemo, type Demo } from "@/lib/demo/create-demo";
import { accountsQuerySchema, listFleetAccounts } from "@/lib/fleet/list-accounts";
import { lookUpKey } from "@/lib/lookups/look-up-key";
import { readUsage } from "@/lib/lookups/read-usage";
import { prisma } from "@/lib/platform/database";
import { missingKey } from "@/lib/providers/sandbox/catalogue";
import { listQueue } from "@/lib/signals/list-queue";
import { ADMIN } from "../support/admin";

let demo: Demo;
let tenantsAfterFailure: number;

beforeAll(async () => {
  const full = () => {
    throw new Error("The disk is full");
  };
  await expect(createDemo(full)).rejects.toThrow("The disk is full");
  tenantsAfterFailure = await prisma().tenant.count();
  demo = await createDemo();
}, 300_000);

const usageOf = async (name) => readUsage(ADMIN, (await prisma().account.findFirstOrThrow({ where: { name } })).id);

test("a demo that cannot be finished leaves nothing", () => {
  expect(tenantsAfterFailure).toBe(0);
});

test("both logins work", async () => {
  for (const { email, password } of [demo.operator, demo.integrator]) {
    const user = await prisma().user.findUniqueOrThrow({ where: { email } });
    expect(await verifyPassword(user.passwordHash, password)).toBe(true);
  }
});

test("the meter, the logs and the ledger tell the same story", async () => {
  const disagreeing = await prisma().$queryRaw`
    SELECT a.name FROM accounts a JOIN balances b ON b.account_id = a.id,
    LATERAL (SELECT * FROM meter_totals WHERE account_id = a.id ORDER BY at DESC LIMIT 1) m
    WHERE (m.lookups, m.unresolved, m.uncounted) <> (
        SELECT count(*) FILTER (WHERE counted), count(*) FILTER (WHERE counted AND outcome <> 'FOUND'),
          count(*) FILTER (WHERE NOT counted AND outcome <> 'ERROR')
        FROM lookups WHERE account_id = a.id)
      OR m.refused <> (SELECT count(*) FROM refusals WHERE account_id = a.id)
      OR m.transfers <> (SELECT count(*) FROM payments p JOIN transfers ON payment_id = p.id WHERE account_id = a.id)
      OR m.at > now() OR b.reserved_cents <> 0
      OR b.available_cents + (SELECT coalesce(sum(completed_cents), 0) FROM payments WHERE account_id = a.id)
        <> (SELECT sum(amount_cents) FROM ledger_entries WHERE account_id = a.id AND kind = 'CREDIT')`;
  expect(disagreeing).toEqual([]);
  expect(await prisma().payment.count()).toBeGreaterThan(5000);
});

test("the integrator's tenant has healthy accounts, one near a limit, one closed for days and a burst", async () => {
  const { items } = await listFleetAccounts(ADMIN, accountsQuerySchema.parse({ tenantId: demo.tenantId }));
  const notOk = items.filter(({ state }) => state !== "OK").map(({ name, state }) => [name, state]);
  expect(Object.fromEntries(notOk)).toEqual({
    "Antecipação de recebíveis": "NEAR",
    "Validação de cadastro": "EXCEEDED",
  });
  const scanner = await usageOf("Validação de cadastro");
  expect(scanner.closed[0].window).toBe("30d");
  expect(scanner.retryAfterSeconds).toBeGreaterThan(2 * 86_400);
  expect(
    await prisma().refusal.count({ where: { tenantId: demo.tenantId, rule: "maxLookupsPerMinute" } }),
  ).toBeGreaterThan(20);
});

test("the queue holds each of the demo's abusers, and none of its honest payers", async () => {
  const { items } = await listQueue(ADMIN, { status: "OPEN", limit: 100, cursor: 0 });
  const kinds = Object.fromEntries(items.map(({ name, signals }) => [name, signals.map(({ kind }) => kind)]));
  expect(kinds).toMatchObject({
    "Vereda Crédito Digital": ["SPREAD_SCAN"],
    "Localização de devedores": expect.arrayContaining(["RANGE_WALK", "MISSING_KEYS"]),
    "Validação de cadastro": expect.arrayContaining(["UNPAID_LOOKUPS"]),
    Restaurantes: expect.arrayContaining(["INSISTING"]),
    "Bônus de boas-vindas": expect.arrayContaining(["TINY_PAYMENTS"]),
    Saques: ["PAYMENT_PROBING"],
  });
  expect(Object.keys(kinds).filter((name) => name.startsWith("Correspondente"))).toEqual([]);
  const honest = ["Loja virtual", "Folha de pagamento", "Repasses a vendedores", "Cashback", "Reembolsos", "Repasses"];
  expect(honest.filter((name) => name in kinds)).toEqual([]);
});

test("a backtest of the policy in force refuses exactly what was refused", async () => {
  const result = await backtest(ADMIN, { level: "fleet", policy: {} });
  expect(result.actualRefusals).toBeGreaterThan(300);
  expect(result).toMatchObject({ replayedRefusals: result.actualRefusals, newlyRefused: 0, newlyServed: 0 });
});

test("the printed key is found, and a few missing ones end in a 429", async () => {
  const actor = await authenticateApiKey(demo.apiSecret);
  expect(await lookUpKey(actor, demo.accountId, { key: demo.pixKey })).toMatchObject({ owner: { cached: false } });
  const miss = (n) => lookUpKey(actor, demo.accountId, { key: missingKey("EMAIL", n) });
  for (let n = 0; n < 5; n++) await miss(n);
  expect((await miss(5)).failure.code).toBe("dict_token_bucket_empty");
});
