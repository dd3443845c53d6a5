import { beforeAll, expect, test } from "vitest";
import { GET as getBucket } from "@/app/v1/accounts/[accountId]/pix/bucket/route";
import { GET as getHeadroom } from "@/app/v1/accounts/[accountId]/pix/headroom/route";
import { GET as exportLookups } from "@/app/v1/accounts/[accountId]/pix/lookups/export/route";
import { GET as getPolicy } from "@/app/v1/accounts/[accountId]/pix/policy/route";
import { GET as exportRefusals } from "@/app/v1/accounts/[accountId]/pix/refusals/export/route";
import { GET as getTraffic } from "@/app/v1/accounts/[accountId]/pix/traffic/route";
import { POST as runScenario } from "@/app/v1/accounts/[accountId]/sandbox/runs/route";
import { GET as exportTenantLookups } from "@/app/v1/lookups/export/route";
import { GET as listTenantLookups } from "@/app/v1/lookups/route";
import { GET as exportTenantRefusals } from "@/app/v1/refusals/export/route";
import { GET as listTenantRefusals } from "@/app/v1/refusals/route";
import { GET as getTenantUsage } from "@/app/v1/usage/route";
import { WINDOWS } from "@/lib/limits/windows";
import { lookUpKey } from "@/lib/lookups/look-up-key";
import { readUsage } from "@/lib/lookups/read-usage";
import { prisma } from "@/lib/platform/database";
import { foundKey, missingKey, SANDBOX_KEYS } from "@/lib/providers/sandbox/catalogue";
import { tryPayment } from "@/lib/usage/sandbox-try";
import { act, actorOf, advance, call, newAccount, newKey, setClock, setPolicy } from "../support/admin";

let serial = 0;
const found = () => foundKey("EMAIL", ++serial);
const missing = () => missingKey("EMAIL", ++serial);
const times = (count, make) => Array.from({ length: count }, make);
const ask = (handler, { key, accountId }, options = {}) =>
  call(handler, { token: key, params: { accountId }, ...options });
const rowsOf = (csv) => csv.trimEnd().split("\r\n").slice(1);

async function lookUp({ key, accountId }, ...pixKeys) {
  const actor = await actorOf(key);
  for (const pixKey of pixKeys) await lookUpKey(actor, accountId, { key: pixKey });
}

beforeAll(() => setClock("2040-03-01T15:00:00Z"));

test("headroom is exactly what a burst is then served", async () => {
  const account = await newAccount({ policy: { maxLookupsPerMinute: 12 } });
  await lookUp(account, ...times(5, found));
  expect((await ask(getHeadroom, account)).body.ifFound).toEqual({
    lookups: 7,
    rule: "maxLookupsPerMinute",
    window: "60s",
  });
  const { body } = await ask(runScenario, account, { body: { scenario: "burst", lookups: 30 } });
  expect(body.answers).toEqual({ found: 7, dict_lookup_limit_exceeded: 23 });
});

test("a scan empties the payer bucket, and a run past its bound or with a read-only key is refused", async () => {
  const account = await newAccount();
  const body = { scenario: "scan", lookups: 15 };
  expect((await ask(runScenario, account, { body })).body.answers).toMatchObject({
    pix_key_not_found: 5,
    dict_token_bucket_empty: expect.any(Number),
  });
  expect((await ask(runScenario, account, { body: { ...body, lookups: 201 } })).status).toBe(400);
  expect(
    (await ask(runScenario, { ...account, key: await newKey(account.tenantId, { readOnly: true }) }, { body })).status,
  ).toBe(403);
});

test("the chart's points add up to each window, to the millisecond of its edge", async () => {
  const account = await newAccount({ bucket: 10_000, policy: { maxLookupsPerMinute: 3 } });
  for (const ms of [9 * 86_400_000, 7_200_001, 3_300_000, 1, 299_999]) {
    await lookUp(account, SANDBOX_KEYS.error, found(), missing(), "malformed", found());
    await advance(ms);
  }
  const { windows } = await readUsage(await actorOf(account.key), account.accountId);
  for (const [index, window] of WINDOWS.entries()) {
    const { points } = (await ask(getTraffic, account, { query: { window } })).body;
    const sum = (name) => points.reduce((total, point) => total + point[name], 0);
    const { lookups, unresolved, refused } = windows[index];
    expect([sum("found"), sum("notFound") + sum("invalid"), sum("refused"), sum("errors")]).toEqual([
      lookups - unresolved,
      unresolved,
      refused,
      lookups / 3,
    ]);
  }
  expect(windows.at(-1).lookups).toBe(12);
});

test("the bucket's spending adds up, and names nothing outside the credential's reach", async () => {
  const own = await newAccount({ balance: 1000 });
  const sibling = await newAccount({ tenantId: own.tenantId, document: own.document, name: "Sibling" });
  const stranger = await newAccount({ document: own.document, name: "Stranger" });
  await lookUp(own, found(), found(), missing());
  await tryPayment(await actorOf(own.key), own.accountId, { key: found(), amountCents: 100 });
  await lookUp(sibling, found());
  await lookUp(stranger, missing(), found());

  const { body } = await ask(getBucket, own);
  expect(body.spent).toEqual({
    foundKeys: 3,
    unresolvedKeys: 20,
    payments: -1,
    otherAccounts: [{ accountId: sibling.accountId, name: "Sibling", tokens: 1 }],
    elsewhere: 21,
  });
  expect(body.tokens).toBe(100 - (3 + 20 - 1 + 1 + 21));
  const bound = { ...own, key: await newKey(own.tenantId, { accountId: own.accountId }) };
  expect((await ask(getBucket, bound)).body.spent).toMatchObject({ otherAccounts: [], elsewhere: 22 });
});

test("each value in force says where it comes from", async () => {
  const account = await newAccount({ policy: { maxLookupsPerDay: 900, maxLookupsPerMinute: 90 } });
  await setPolicy(account.tenantId, { windows: { "1h": { minLookups: 7 } } });
  await act(account.tenantId, "TIGHTEN", { limits: { maxLookupsPerMinute: 5 } });
  expect((await ask(getPolicy, account)).body).toMatchObject({
    maxLookupsPerDay: { value: 900, source: "account" },
    maxLookupsPerMinute: { value: 5, source: "tenantTightening" },
    maxNotFoundPer5min: { value: 20, source: "baseline" },
    windows: { "1h": { minLookups: { value: 7, source: "tenant" } } },
  });
});

test("a tenant's accounts come worst first, and a search leaves its totals whole", async () => {
  const calm = await newAccount({ name: "Padaria São João" });
  const { tenantId } = calm;
  const near = await newAccount({ tenantId, name: "Near", policy: { maxLookupsPerDay: 5 } });
  const closed = await newAccount({ tenantId, name: "Closed", document: "52998224725" });
  await lookUp(calm, ...times(6, found));
  await lookUp(near, ...times(4, found));
  await lookUp(closed, missing(), found());
  const read = async (query) => (await ask(getTenantUsage, calm, { query })).body;
  const names = async (query) => (await read(query)).accounts.map(({ name }) => name);

  expect((await read({})).accounts.map(({ name, state, cause }) => [name, state, cause?.rule])).toEqual([
    ["Closed", "EXCEEDED", "payerBucket"],
    ["Near", "NEAR", "maxLookupsPerDay"],
    ["Padaria São João", "OK", undefined],
  ]);
  expect(await names({ q: " SAO  joao" })).toEqual(["Padaria São João"]);
  expect(await names({ q: "529.982.247-25" })).toEqual(["Closed"]);
  expect(await names({ q: near.accountId })).toEqual(["Near"]);
  expect(await names({ state: "NEAR" })).toEqual(["Near"]);
  expect(await names({ limit: 2, page: 2 })).toEqual(["Padaria São João"]);
  expect(await read({ q: "nothing" })).toMatchObject({
    matching: 0,
    totals: { lookups: 11, unresolved: 1, refused: 1 },
    states: { OK: 1, NEAR: 1, EXCEEDED: 1 },
  });
});

test("an export has every row once, even when thousands share one millisecond", async () => {
  const account = await newAccount();
  const row = {
    tenantId: account.tenantId,
    accountId: account.accountId,
    at: new Date("2040-01-01T02:00:00Z"),
    origin: "EXPLICIT",
    outcome: "FOUND",
    counted: true,
    maskedKey: "***",
    keyHash: "h",
  };
  await prisma().lookup.createMany({ data: times(4500, (_, n) => ({ ...row, id: `lk_${n}` })) });
  const rows = rowsOf((await ask(exportTenantLookups, account)).body);
  expect([rows.length, new Set(rows).size]).toEqual([4500, 4500]);
  expect(rows[0]).toMatch(/^2039-12-31 23:00:00;/);
});

test("exports follow their filters, and hold neither a key nor a formula", async () => {
  const account = await newAccount({ name: "=1+1", policy: { maxLookupsPerDay: 2 } });
  await lookUp(account, "+55 (11) 98765-4321", found(), found());
  const { body, headers } = await ask(exportLookups, account, { query: { key: "11987654321" } });
  expect(headers.get("content-type")).toContain("text/csv");
  expect(rowsOf(body)).toEqual([expect.stringContaining(";'=1+1;EXPLICIT;PHONE;'+5511*****4321;FOUND;")]);
  expect(rowsOf((await ask(exportRefusals, account)).body)).toEqual([
    expect.stringContaining("maxLookupsPerDay;day;2;2;"),
  ]);
});

test("no route reaches another tenant's account, and a bound key reaches no tenant-wide one", async () => {
  const [own, other] = [await newAccount({ bound: true }), await newAccount()];
  for (const handler of [getHeadroom, getPolicy, getBucket, getTraffic, exportLookups, exportRefusals]) {
    expect((await ask(handler, { ...other, accountId: own.accountId })).status).toBe(404);
  }
  for (const handler of [
    getTenantUsage,
    listTenantLookups,
    listTenantRefusals,
    exportTenantLookups,
    exportTenantRefusals,
  ]) {
    expect((await ask(handler, own)).status).toBe(403);
  }
});
