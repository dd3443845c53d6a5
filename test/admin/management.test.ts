import { expect, onTestFinished, test } from "vitest";
import * as account from "@/app/v1/admin/accounts/[accountId]/route";
import * as audit from "@/app/v1/admin/audit/route";
import * as clock from "@/app/v1/admin/clock/route";
import * as operator from "@/app/v1/admin/operators/[operatorId]/route";
import * as operators from "@/app/v1/admin/operators/route";
import * as accounts from "@/app/v1/admin/tenants/[tenantId]/accounts/route";
import * as apiKey from "@/app/v1/admin/tenants/[tenantId]/api-keys/[keyId]/route";
import * as apiKeys from "@/app/v1/admin/tenants/[tenantId]/api-keys/route";
import * as user from "@/app/v1/admin/tenants/[tenantId]/users/[userId]/route";
import * as users from "@/app/v1/admin/tenants/[tenantId]/users/route";
import * as tenants from "@/app/v1/admin/tenants/route";
import * as token from "@/app/v1/admin/tokens/[tokenId]/route";
import * as tokens from "@/app/v1/admin/tokens/route";
import { readSession, startSession } from "@/lib/auth/sessions";
import { config } from "@/lib/platform/config";
import { prisma } from "@/lib/platform/database";
import { call, newAccount, newOperator, newTenant, newUser, PASSWORD } from "../support/admin";
import { lookUp } from "./support";

const patch = (route, params, body) => call(route.PATCH, { method: "PATCH", params, body });
const remove = (route, params) => call(route.DELETE, { method: "DELETE", params });
const sessionOf = async ({ id }) => startSession(await prisma().user.findUniqueOrThrow({ where: { id } }));

test("a tenant, an account and a key made through the API can look up at once, until the key is revoked", async () => {
  const tenant = await call(tenants.POST, { body: { name: " Acme " } });
  const params = { tenantId: tenant.body.id };
  const made = await call(accounts.POST, { params, body: { name: "Payroll", document: "12.abc.345/01de-35" } });
  const key = await call(apiKeys.POST, { params, body: { name: "Server", accountId: made.body.id } });
  expect([tenant.status, made.status, key.status]).toEqual([201, 201, 201]);
  const asker = { accountId: made.body.id, key: key.body.secret };
  expect((await call(account.GET, { params: asker })).body).toMatchObject({
    tenantName: "Acme",
    document: "12ABC34501DE35",
    acceptance: "ASYNC",
  });
  expect((await lookUp(asker)).status).toBe(200);
  expect(JSON.stringify((await call(apiKeys.GET, { params })).body)).not.toContain(asker.key);
  await remove(apiKey, { ...params, keyId: key.body.id });
  expect((await lookUp(asker)).status).toBe(401);
});

test("a key can't be bound to another tenant's account, nor left unbound by a misspelt field", async () => {
  const params = { tenantId: await newTenant() };
  const { accountId } = await newAccount();
  expect((await call(apiKeys.POST, { params, body: { name: "Key", accountId } })).status).toBe(404);
  expect((await call(apiKeys.POST, { params, body: { name: "Key", accountID: accountId } })).status).toBe(400);
  expect((await call(apiKeys.GET, { params })).body.items).toEqual([]);
});

test("an account's name and acceptance change separately, and its document never", async () => {
  const params = await newAccount({ name: "Old" });
  await patch(account, params, { acceptance: "SYNC" });
  await patch(account, params, { name: "New" });
  expect((await patch(account, params, { document: "52998224725" })).status).toBe(400);
  expect((await call(account.GET, { params })).body).toMatchObject({ name: "New", acceptance: "SYNC" });
});

test("an e-mail address belongs to one person, in any case", async () => {
  const params = { tenantId: await newTenant() };
  const create = (email) => call(users.POST, { params, body: { email, name: "Ana", password: PASSWORD } });
  const answers = await Promise.all([" Ana@Example.com", "ana@example.COM"].map(create));
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 409]);
  expect((await call(users.GET, { params })).body.items).toMatchObject([{ email: "ana@example.com" }]);
});

test.each([{ password: "another long password" }, { resetTotp: true }])(
  "%j ends the user's sessions",
  async (change) => {
    const tenantId = await newTenant();
    const member = await newUser(tenantId);
    const session = await sessionOf(member);
    await patch(user, { tenantId, userId: member.id }, { name: "Renamed" });
    expect(await readSession(session)).toMatchObject({ name: "Renamed" });
    await patch(user, { tenantId, userId: member.id }, change);
    expect(await readSession(session)).toBeNull();
  },
);

test("a tenant's user can't be made an operator, or reached through another tenant", async () => {
  const { id } = await newUser(await newTenant());
  expect((await patch(operator, { operatorId: id }, { role: "admin" })).status).toBe(404);
  expect((await remove(user, { tenantId: await newTenant(), userId: id })).status).toBe(404);
});

test("a token has its operator's present role and name, and ends with its revocation or the operator", async () => {
  const ana = await newOperator("admin");
  const spare = await newOperator("admin");
  const create = (secret) => call(tenants.POST, { token: secret, body: { name: "Tenant" } });
  const targetId = (await create(ana.token)).body.id;
  expect((await call(audit.GET, { query: { targetId } })).body.items).toMatchObject([{ operator: ana.email }]);
  await patch(operator, { operatorId: ana.id }, { role: "viewer" });
  expect((await create(ana.token)).status).toBe(403);
  await remove(operator, { operatorId: ana.id });
  expect((await create(ana.token)).status).toBe(401);
  await remove(token, { tokenId: (await call(tokens.GET)).body.items[0].id });
  expect((await create(spare.token)).status).toBe(401);
});

test("the last admin is neither removed nor demoted, even when all go at once", async () => {
  await Promise.all([newOperator("admin"), newOperator("admin")]);
  const admins = async () => (await call(operators.GET)).body.items.filter(({ role }) => role === "admin");
  const answers = await Promise.all(
    (await admins()).map(({ id }, n) =>
      n % 2 ? remove(operator, { operatorId: id }) : patch(operator, { operatorId: id }, { role: "viewer" }),
    ),
  );
  expect(answers.filter(({ status }) => status === 409)).toHaveLength(1);
  expect(await admins()).toHaveLength(1);
});

test("the test clock never goes back, nor starts before what was measured, and is absent unless asked for", async () => {
  const freeze = async (now) => (await call(clock.PUT, { method: "PUT", body: { now } })).status;
  await lookUp(await newAccount());
  expect(await freeze("2001-01-01T00:00:00Z")).toBe(400);
  expect(await freeze("2100-01-01T00:00:00-03:00")).toBe(200);
  expect(await freeze("2100-01-01T03:00:00Z")).toBe(200);
  expect(await freeze("2100-01-01T02:59:59.999Z")).toBe(400);
  config().BALDE_TEST_CLOCK = false;
  onTestFinished(() => void Object.assign(config(), { BALDE_TEST_CLOCK: true }));
  expect(await freeze("2101-01-01T00:00:00Z")).toBe(404);
});
