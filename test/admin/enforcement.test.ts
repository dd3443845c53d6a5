import { randomUUID } from "node:crypto";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import * as payments from "@/app/v1/accounts/[accountId]/pix/out/async/route";
import * as usage from "@/app/v1/accounts/[accountId]/pix/usage/route";
import * as accountActions from "@/app/v1/admin/accounts/[accountId]/actions/route";
import * as accountFile from "@/app/v1/admin/accounts/[accountId]/case-file/route";
import * as accountImpact from "@/app/v1/admin/accounts/[accountId]/impact/route";
import * as tenantActions from "@/app/v1/admin/tenants/[tenantId]/actions/route";
import * as tenantFile from "@/app/v1/admin/tenants/[tenantId]/case-file/route";
import * as tenantImpact from "@/app/v1/admin/tenants/[tenantId]/impact/route";
import { overdueWarnings } from "@/lib/enforcement/overdue-warnings";
import { readClock } from "@/lib/platform/clock";
import { act, advance, call, newAccount, newTenant, newUser, setBucket, setClock, setPolicy } from "../support/admin";
import { listenTo, lookUp } from "./support";

const DAY = 86_400_000;

beforeAll(() => setClock("2100-03-10T15:00:00Z"));

const inDays = async (days) => new Date((await readClock()).getTime() + days * DAY).toISOString();
const actOnAccount = ({ accountId }, body) => call(accountActions.POST, { params: { accountId }, body });
const readUsage = ({ accountId, key }) => call(usage.GET, { token: key, params: { accountId } });
const pay = ({ accountId, key }, amount = 10) =>
  call(payments.POST, {
    token: key,
    params: { accountId },
    headers: { "idempotency-key": randomUUID() },
    body: { key: "payee@example.com", amount },
  });

/** What a read, a lookup and a write get. */
async function answersOf(account) {
  const answers = [await readUsage(account), await lookUp(account), await pay(account)];
  return answers.map(({ status, body }) => (status === 403 ? body.errorCode : status));
}
const OPEN = [200, 200, 202];

test("a suspended account loses every route, and its neighbour none", async () => {
  const account = await newAccount({ balance: 100 });
  const neighbour = await newAccount({ tenantId: account.tenantId, balance: 100 });
  expect((await actOnAccount(account, { action: "SUSPEND", reason: "Scanning" })).status).toBe(201);
  expect(await answersOf(account)).toEqual(Array(3).fill("forbidden"));
  expect(await answersOf(neighbour)).toEqual(OPEN);
  await advance(90 * DAY);
  expect((await readUsage(account)).status).toBe(403);
  await act(account.accountId, "REACTIVATE");
  expect(await answersOf(account)).toEqual(OPEN);
});

test("stacked measures answer in their order, and each ends only by its own reactivation", async () => {
  const account = await newAccount({ balance: 100 });
  await act(account.tenantId, "SUSPEND");
  expect(await answersOf(account)).toEqual([200, 200, "tenant_suspended"]);
  await act(account.accountId, "SUSPEND");
  expect(await answersOf(account)).toEqual(Array(3).fill("forbidden"));
  await act(account.tenantId, "DISABLE");
  await act(account.tenantId, "SUSPEND");
  expect(await answersOf(account)).toEqual(Array(3).fill("tenant_disabled"));
  await act(account.tenantId, "REACTIVATE");
  expect(await answersOf(account)).toEqual(Array(3).fill("forbidden"));
});

test("a tightening caps an account's own policy, never loosens, and replaces the one before", async () => {
  const account = await newAccount({ policy: { maxLookupsPerDay: 5000 } });
  const limits = async () => Object.values((await readUsage(account)).body.counts).map(({ limit }) => limit);
  await act(account.tenantId, "TIGHTEN", { limits: { maxLookupsPerDay: 100, maxLookupsPerMinute: 900 } });
  expect(await limits()).toEqual([60, 20, 100]);
  await act(account.accountId, "TIGHTEN", { limits: { maxLookupsPerDay: 200, maxNotFoundPer5min: 3 } });
  expect(await limits()).toEqual([60, 3, 100]);
  await act(account.accountId, "TIGHTEN", { limits: { maxLookupsPerMinute: 1 } });
  expect(await limits()).toEqual([1, 20, 100]);
  expect([(await lookUp(account)).status, (await lookUp(account)).status]).toEqual([200, 429]);
  await act(account.accountId, "LIFT");
  await act(account.tenantId, "LIFT");
  expect(await limits()).toEqual([60, 20, 5000]);
});

test.each([
  ["reason", { action: "SUSPEND", reason: undefined }],
  ["reason", { action: "SUSPEND", reason: "  " }],
  ["action", { action: "BAN" }],
  ["action", { action: "DISABLE" }],
  ["deadline", { action: "WARN" }],
  ["deadline", { action: "WARN", deadline: "next week" }],
  ["deadline", { action: "WARN", deadline: "2001-01-01T00:00:00Z" }],
  ["deadline", { action: "SUSPEND", deadline: "2200-01-01T00:00:00Z" }],
  ["limits", { action: "TIGHTEN" }],
  ["limits", { action: "TIGHTEN", limits: { windows: { "1h": {} } } }],
  ["limits", { action: "SUSPEND", limits: { maxLookupsPerDay: 1 } }],
  ["limits.enforceOnPixOut", { action: "TIGHTEN", limits: { enforceOnPixOut: true } }],
])("a bad %s is named, and nothing is applied: %j", async (field, body) => {
  const account = await newAccount();
  expect(await actOnAccount(account, { reason: "Why", ...body })).toMatchObject({
    status: 400,
    body: { errorCode: "invalid_request", details: { field } },
  });
  expect((await call(accountActions.GET, { params: account })).body.items).toEqual([]);
});

test("an id of the wrong kind is not found", async () => {
  const { tenantId, accountId } = await newAccount();
  const body = { action: "SUSPEND", reason: "Why" };
  expect((await actOnAccount({ accountId: tenantId }, body)).status).toBe(404);
  expect((await call(tenantActions.POST, { params: { tenantId: accountId }, body })).status).toBe(404);
});

test("each action is announced to its own tenant, a disabled one too", async () => {
  const { tenantId, accountId } = await newAccount();
  const heard = await listenTo(tenantId, "enforcement.applied");
  const overheard = await listenTo(await newTenant(), "enforcement.applied");
  const deadline = await inDays(7);
  await act(accountId, "WARN", { reason: "Too many misses", deadline });
  await act(tenantId, "DISABLE", { reason: "It went on" });
  expect(await heard()).toEqual([
    { action: "WARN", tenantId, accountId, reason: "Too many misses", deadline },
    { action: "DISABLE", tenantId, reason: "It went on" },
  ]);
  expect(await overheard()).toEqual([]);
});

test("a warning keeps the numbers as they stood, and is overdue until someone acts again", async () => {
  const quiet = await newAccount({ name: "Quiet" });
  const { tenantId } = quiet;
  const scanner = await newAccount({ tenantId, name: "Scanner" });
  await lookUp(quiet);
  await lookUp(scanner, "missing");
  await lookUp(scanner, "missing");
  await act(tenantId, "WARN", { deadline: await inDays(7) });
  await lookUp(scanner, "missing");
  const overdue = async () => (await overdueWarnings(await readClock())).filter((one) => one.tenantId === tenantId);
  expect(await overdue()).toEqual([]);
  await advance(40 * DAY);

  const [{ evidence }] = (await call(tenantActions.GET, { params: { tenantId } })).body.items;
  expect(evidence.totals[0]).toMatchObject({ window: "5m", lookups: 3, unresolved: 2 });
  expect(evidence.accounts).toMatchObject([{ name: "Scanner", bucket: { tokens: 60 } }, { name: "Quiet" }]);
  expect(await overdue()).toMatchObject([{ accountId: null }]);
  await act(tenantId, "TIGHTEN", { limits: { maxLookupsPerDay: 10 } });
  expect(await overdue()).toEqual([]);
});

test("the preview counts what an action would reach, pending payments included", async () => {
  const first = await newAccount({ balance: 100, bound: true });
  const second = await newAccount({ tenantId: first.tenantId, balance: 100 });
  await newUser(first.tenantId);
  // Payments wait while the institution's bucket is empty.
  await lookUp(first, "missing");
  await setBucket("institution", 1, 1);
  onTestFinished(async () => void (await setBucket("institution", 5000, 2500)));
  await Promise.all([pay(first, 19.99), pay(first, 0.01), pay(second, 5)]);
  expect((await call(accountImpact.GET, { params: second })).body).toMatchObject({
    accounts: 1,
    apiKeys: 1,
    unsentPayments: { count: 1, amount: 5 },
  });
  expect((await call(tenantImpact.GET, { params: first })).body).toEqual({
    accounts: 2,
    suspendedAccounts: 0,
    apiKeys: 2,
    users: 1,
    unsentPayments: { count: 3, amount: 25 },
    sentPayments: { count: 0, amount: 0 },
  });
});

test("a case file's days add up to its totals, and it holds only its own target's records", async () => {
  const account = await newAccount();
  const neighbour = await newAccount({ tenantId: account.tenantId });
  await lookUp(account);
  await advance(30 * DAY);
  await lookUp(account, "missing");
  await advance(2 * DAY);
  await setPolicy(account.accountId, { maxLookupsPerMinute: 1 });
  for (const asker of [account, account, neighbour]) await lookUp(asker);
  await act(account.tenantId, "WARN", { deadline: await inDays(1) });
  await act(neighbour.accountId, "SUSPEND");

  const file = (await call(accountFile.GET, { params: account })).body;
  expect(file.evidence.totals.at(-1)).toMatchObject({ window: "30d", lookups: 2, unresolved: 1, refused: 1 });
  expect(file.days).toHaveLength(31);
  expect(file.days.slice(-3).map((day) => [day.lookups, day.unresolved, day.refused])).toEqual([
    [1, 1, 0],
    [0, 0, 0],
    [1, 0, 1],
  ]);
  expect(file.refusalsByRule).toMatchObject([{ rule: "maxLookupsPerMinute", count: 1 }]);
  expect(file.actions.items.map(({ action }) => action)).toEqual(["WARN"]);
  expect(JSON.stringify(file.audit)).not.toContain(neighbour.accountId);

  const whole = (await call(tenantFile.GET, { params: account })).body;
  expect(whole.days.reduce((sum, day) => sum + day.lookups, 0)).toBe(3);
  expect(whole.actions.items.map(({ action }) => action)).toEqual(["SUSPEND", "WARN"]);
});
