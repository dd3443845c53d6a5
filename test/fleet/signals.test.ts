import { beforeAll, expect, test } from "vitest";
import { POST as review } from "@/app/v1/admin/signals/[signalId]/reviews/route";
import { GET as queue } from "@/app/v1/admin/signals/route";
import { lookUpKey } from "@/lib/lookups/look-up-key";
import { readUsage } from "@/lib/lookups/read-usage";
import { prisma } from "@/lib/platform/database";
import { foundKey } from "@/lib/providers/sandbox/catalogue";
import { checkout, guesser, padder, payroll, prober, rangeWalker } from "@/lib/simulation/behaviours";
import { PAYROLL_BUCKET } from "@/lib/simulation/create-simulated-tenant";
import { DAY_MS, HOUR_MS } from "@/lib/simulation/schedule";
import { ADMIN, act, actorOf, advance, call, newAccount, newOperator, setClock } from "../support/admin";
import { lately, now, random, tenantWith, update } from "./support";

beforeAll(() => setClock("2040-03-07T15:00:00Z"));

async function signalsOf(targetId, status = "OPEN") {
  const { body } = await call(queue, { query: { targetId, status } });
  return body.items.find((item) => item.targetId === targetId)?.signals ?? [];
}

async function examine(attempts, account = {}) {
  const { accountIds } = await tenantWith([{ attempts, ...account }]);
  await update();
  return { accountId: accountIds[0], signals: await signalsOf(accountIds[0]) };
}

const kindsOf = (signals) => signals.map(({ kind }) => kind);
const unpaid = () => checkout(random, 0, 0);

/** An account that really asks the sandbox, twenty keys every seven hours, and pays none. */
async function liveHarvester() {
  const { accountId, key } = await newAccount();
  const actor = await actorOf(key);
  let asked = 0;
  async function harvest(count) {
    for (const last = asked + count; asked < last; asked++) {
      if (asked % 20 === 0) await advance(7 * HOUR_MS);
      expect(await lookUpKey(actor, accountId, { key: foundKey("EMAIL", asked) })).toHaveProperty("owner");
    }
    await update();
  }
  await harvest(40);
  return { accountId, harvest, signal: (await signalsOf(accountId))[0] };
}

test("real lookups that are never paid raise a signal that states the numbers, and restricts nothing", async () => {
  const { accountId, signal } = await liveHarvester();
  expect(signal).toMatchObject({
    kind: "UNPAID_LOOKUPS",
    summary: "In 1 d, 40 of 40 keys found (100%) got no payment.",
  });
  expect(await prisma().account.findUnique({ where: { id: accountId } })).toMatchObject({
    status: "ACTIVE",
    tightening: {},
  });
});

test.each([
  ["MISSING_KEYS", () => lately(guesser(random, 0.8), 60)],
  ["RANGE_WALK", () => lately(rangeWalker(random, "CPF", 0), 25)],
  ["RANGE_WALK", () => lately(rangeWalker(random, "CNPJ", 0), 25)],
  ["RANGE_WALK", () => lately(rangeWalker(random, "PHONE", 0), 25)],
  ["INSISTING", () => lately(unpaid(), 120, 1000, true)],
  ["TINY_PAYMENTS", () => lately(padder(random), 150, HOUR_MS)],
  ["PAYMENT_PROBING", () => lately(prober(random), 30)],
])("%s is seen in traffic that does just that", async (kind, attempts) => {
  expect(kindsOf((await examine(await attempts())).signals)).toContain(kind);
});

test("a payroll to consecutive company phones is no walk", async () => {
  const { signals } = await examine(await lately(payroll(random, 300), 300, 4000), { bucketSize: PAYROLL_BUCKET });
  expect(signals).toEqual([]);
});

test("a client that waits for Retry-After is not insisting", async () => {
  expect(kindsOf((await examine(await lately(unpaid(), 2000, 1000))).signals)).not.toContain("INSISTING");
});

test("an hour's scan shows in a week of honest traffic", async () => {
  const honest = (await lately(checkout(random, 0.95, 0), 1000, 500_000)).filter((_, index) => index < 990);
  const { signals } = await examine([...honest, ...(await lately(unpaid(), 45, 70_000))]);
  expect(signals).toMatchObject([{ kind: "UNPAID_LOOKUPS", evidence: { seconds: 3600 } }]);
});

test("one range dealt out to accounts that each look honest is the tenant's signal", async () => {
  const walk = await lately(rangeWalker(random, "CPF", 0), 100, HOUR_MS);
  const accounts = [];
  for (let turn = 0; turn < 5; turn++) {
    const cover = await lately(checkout(random, 1, 0), 60, 2 * HOUR_MS);
    accounts.push({ attempts: [...cover, ...walk.filter((_, index) => index % 5 === turn)] });
  }
  const tenant = await tenantWith([...accounts, { attempts: await lately(checkout(random, 0.9, 0), 60) }]);
  await update();
  const [signal] = await signalsOf(tenant.id);
  expect(signal).toMatchObject({ kind: "SPREAD_SCAN", evidence: { accounts: 5, accountsUnderLimit: 5 } });
  expect(signal.evidence.accountIds.toSorted()).toEqual(tenant.accountIds.slice(0, 5));
  expect((await readUsage(ADMIN, tenant.accountIds[0])).state).toBe("OK");
});

test("a warning is in the queue from its deadline until the next action", async () => {
  const { accountId } = await newAccount();
  await act(accountId, "WARN", { deadline: new Date((await now()) + HOUR_MS).toISOString() });
  await update();
  expect(await signalsOf(accountId)).toEqual([]);
  await advance(3 * HOUR_MS);
  await update();
  expect((await signalsOf(accountId))[0].summary).toContain("passed 2 h ago");
  await act(accountId, "SUSPEND");
  await update();
  expect(await signalsOf(accountId, "ANY")).toEqual([]);
});

test("a dismissal is audited, and holds until the count doubles", async () => {
  const { accountId, signal, harvest } = await liveHarvester();
  const body = { action: "DISMISS", note: "A migration" };
  expect((await call(review, { params: { signalId: signal.id }, body })).status).toBe(201);
  expect(
    await prisma().auditEntry.findFirst({ where: { targetId: accountId, action: "signal.dismiss" } }),
  ).toMatchObject({
    reason: "A migration",
  });
  await harvest(39);
  expect(await signalsOf(accountId)).toEqual([]);
  expect(await signalsOf(accountId, "DISMISSED")).toMatchObject([{ id: signal.id, note: "A migration" }]);
  await harvest(1);
  expect(await signalsOf(accountId)).toMatchObject([{ id: signal.id, evidence: { count: 80 } }]);
});

test("a snoozed signal comes back at its time, and goes once its traffic is a week old", async () => {
  const { accountId, signals } = await examine(await lately(unpaid(), 50));
  const until = new Date((await now()) + DAY_MS).toISOString();
  await call(review, { params: { signalId: signals[0].id }, body: { action: "SNOOZE", note: "Asked them", until } });
  expect(await signalsOf(accountId)).toEqual([]);
  await advance(DAY_MS);
  expect(await signalsOf(accountId)).toHaveLength(1);
  await advance(7 * DAY_MS);
  await update();
  expect(await signalsOf(accountId, "ANY")).toEqual([]);
});

test("a review needs an operator, a note and, to snooze, a time soon to come", async () => {
  const { signals } = await examine(await lately(unpaid(), 50));
  const send = async (body, options = {}) =>
    (await call(review, { params: { signalId: signals[0].id }, body, ...options })).body;
  const dismiss = { action: "DISMISS", note: "Fine" };
  expect((await send(dismiss, { token: (await newOperator("viewer")).token })).errorCode).toBe("forbidden");
  expect((await send(dismiss, { params: { signalId: "sig_none" } })).errorCode).toBe("not_found");
  expect((await send({ ...dismiss, note: " " })).details.field).toBe("note");
  for (const until of [undefined, "2020-01-01T00:00:00Z", "2090-01-01T00:00:00Z"]) {
    expect((await send({ action: "SNOOZE", note: "Later", until })).details.field).toBe("until");
  }
});

test("the queue puts the graver signal first, and an account that is already suspended last", async () => {
  const { id, accountIds } = await tenantWith([
    { attempts: await lately(unpaid(), 45) },
    { attempts: await lately(rangeWalker(random, "CPF", 0), 25) },
  ]);
  await update();
  const order = async () => (await call(queue, { query: { targetId: id } })).body.items.map(({ targetId }) => targetId);
  expect(await order()).toEqual(accountIds.toReversed());
  await act(accountIds[1], "SUSPEND");
  expect(await order()).toEqual(accountIds);
});
