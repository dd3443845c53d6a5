import { beforeAll, expect, test } from "vitest";
import { POST } from "@/app/v1/admin/backtests/route";
import { backtest } from "@/lib/backtest/backtest";
import { lookUpKey } from "@/lib/lookups/look-up-key";
import { prisma } from "@/lib/platform/database";
import { foundKey, missingKey } from "@/lib/providers/sandbox/catalogue";
import { checkout, guesser, payroll } from "@/lib/simulation/behaviours";
import { PAYROLL_BUCKET } from "@/lib/simulation/create-simulated-tenant";
import { DAY_MS } from "@/lib/simulation/schedule";
import { ADMIN, act, actorOf, advance, call, newAccount, setClock } from "../support/admin";
import { lately, random, tenantWith } from "./support";

beforeAll(() => setClock("2040-03-07T15:00:00Z"));

const ofAccount = (targetId, change) => backtest(ADMIN, { level: "account", targetId, ...change });

/** Asks the real gateway for `count` new keys in one instant. */
async function burst(count, policy, keyOf = foundKey) {
  const account = await newAccount({ policy, bucket: 10_000 });
  const actor = await actorOf(account.key);
  const first = random.integer(0, 1e9);
  for (let n = 0; n < count; n++) await lookUpKey(actor, account.accountId, { key: keyOf("EMAIL", first + n) });
  return account;
}

test("a lower limit tells who would have been refused, how often and by which rule, and changes nothing", async () => {
  const { tenantId, accountId } = await burst(15, undefined);
  const { status, body } = await call(POST, {
    body: { level: "tenant", targetId: tenantId, policy: { maxLookupsPerMinute: 10 } },
  });
  expect(status).toBe(200);
  expect(body).toMatchObject({ requests: 15, actualRefusals: 0, replayedRefusals: 5, accountsNewlyRefused: 1 });
  expect(body.accounts).toMatchObject([
    { accountId, rules: [{ rule: "maxLookupsPerMinute", window: "60s", refusals: 5 }] },
  ]);
  expect(body.days.at(-1)).toEqual({ at: "2040-03-07T03:00:00.000Z", actualRefusals: 0, replayedRefusals: 5 });
  expect(await prisma().tenant.findUnique({ where: { id: tenantId } })).toMatchObject({ policyVersion: 0 });
});

test("a higher limit serves refused requests only until it closes too", async () => {
  const { accountId } = await burst(18, { maxNotFoundPer5min: 5 }, missingKey);
  const withLimit = (maxNotFoundPer5min) => ofAccount(accountId, { policy: { maxNotFoundPer5min } });
  expect(await withLimit(5)).toMatchObject({ actualRefusals: 13, newlyServed: 0, newlyRefused: 0 });
  expect(await withLimit(8)).toMatchObject({ replayedRefusals: 10, newlyServed: 3 });
});

test("a scan's refused requests are not taken to be paid like the account's earlier ones", async () => {
  const honest = await lately(checkout(random, 1, 0), 300, 7_200_000);
  const { accountIds } = await tenantWith([
    { attempts: [...honest, ...(await lately(checkout(random, 0, 0), 300, 2000, true))] },
  ]);
  const result = await ofAccount(accountIds[0], { policy: { maxLookupsPerMinute: 10 } });
  expect(result.actualRefusals).toBeGreaterThan(200);
  expect(result.replayedRefusals).toBeGreaterThan(result.actualRefusals * 0.9);
});

test("a proposal takes its place among the layers", async () => {
  const { tenantId, accountId } = await burst(12, { maxLookupsPerMinute: 50 });
  const refusals = async (proposal) => (await backtest(ADMIN, proposal)).replayedRefusals;
  const tenant = { level: "tenant", targetId: tenantId };
  expect(await refusals({ ...tenant, policy: { maxLookupsPerMinute: 2 } })).toBe(0);
  expect(await refusals({ ...tenant, limits: { maxLookupsPerMinute: 2 } })).toBe(10);
  await act(tenantId, "TIGHTEN", { limits: { maxLookupsPerMinute: 4 } });
  expect(await refusals({ level: "account", targetId: accountId, policy: { maxLookupsPerMinute: 99 } })).toBe(8);
  expect(await refusals({ ...tenant, limits: {} })).toBe(0);
});

test("payments' lookups meet the policy only if it is enforced on them, even from a later date", async () => {
  const attempts = await lately(payroll(random, 30), 30, 1000);
  const { accountIds } = await tenantWith([{ attempts, bucketSize: PAYROLL_BUCKET }]);
  const refusals = async (enforceOnPixOut) =>
    (await ofAccount(accountIds[0], { policy: { maxLookupsPerMinute: 10, enforceOnPixOut } })).replayedRefusals;
  expect([await refusals(false), await refusals(true), await refusals("2050-01-01T00:00:00Z")]).toEqual([0, 20, 20]);
});

test("traffic older than 30 days fills the first windows and is not judged", async () => {
  const { accountIds } = await tenantWith([
    { attempts: await lately(guesser(random, 0.3), 55 * 26, DAY_MS / 26, true) },
  ]);
  const result = await ofAccount(accountIds[0], { policy: {} });
  expect(result.requests).toBeLessThanOrEqual(30 * 26);
  expect(result.actualRefusals).toBeGreaterThan(100);
  expect(result).toMatchObject({ newlyRefused: 0, newlyServed: 0 });
  await advance(31 * DAY_MS);
  expect((await ofAccount(accountIds[0], { policy: {} })).requests).toBe(0);
});

test("an instance runs two backtests at a time, and refuses a third at once", async () => {
  await tenantWith([{ attempts: await lately(checkout(random), 20) }]);
  const run = () => backtest(ADMIN, { level: "fleet", policy: {} });
  const results = await Promise.allSettled([run(), run(), run()]);
  expect(results.map(({ reason }) => reason?.code)).toEqual([undefined, undefined, "too_many_requests"]);
  await expect(run()).resolves.toHaveProperty("requests");
});

test.each([
  [{ level: "tenant", policy: {} }, 400, "targetId"],
  [{ level: "fleet" }, 400, "policy"],
  [{ level: "fleet", limits: {} }, 400, "limits"],
  [{ level: "fleet", policy: { maxLookupsPerDay: 0 } }, 400, "policy.maxLookupsPerDay"],
  [{ level: "tenant", targetId: "ten_none", policy: {} }, 404, undefined],
  [{ level: "account", targetId: "acc_none", policy: {} }, 404, undefined],
])("%j is refused", async (body, status, field) => {
  const answer = await call(POST, { body });
  expect([answer.status, answer.body.details?.field]).toEqual([status, field]);
});
