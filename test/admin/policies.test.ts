import { beforeAll, expect, test } from "vitest";
import * as accountPolicy from "@/app/v1/admin/accounts/[accountId]/policy/route";
import * as payerBucket from "@/app/v1/admin/buckets/[...document]/route";
import * as institutionBucket from "@/app/v1/admin/buckets/institution/route";
import * as buckets from "@/app/v1/admin/buckets/route";
import * as fleetPolicy from "@/app/v1/admin/fleet/policy/route";
import * as exceptions from "@/app/v1/admin/policies/route";
import * as tenantPolicy from "@/app/v1/admin/tenants/[tenantId]/policy/route";
import { formatDocument } from "@/lib/pix/document";
import { act, call, freshCnpj, freshCpf, newAccount, setClock, setPolicy } from "../support/admin";
import { listenTo, lookUp } from "./support";

beforeAll(() => setClock("2100-03-10T15:00:00Z"));

const put = (route, params, body) => call(route.PUT, { method: "PUT", params, body: { reason: "Why", ...body } });

test("each value in force names its source, and a new policy replaces its whole level", async () => {
  const account = await newAccount();
  await put(fleetPolicy, {}, { policy: { maxLookupsPerMinute: 70, maxLookupsPerDay: 600 } });
  await put(tenantPolicy, account, { policy: { maxLookupsPerDay: 700, windows: { "1h": { minLookups: 5 } } } });
  await put(accountPolicy, account, { policy: { maxNotFoundPer5min: 1 } });
  await put(accountPolicy, account, { policy: { windows: { "1h": { maxUsageRatio: 9 } } } });
  await act(account.tenantId, "TIGHTEN", { limits: { windows: { "1h": { maxFailureRatio: 0.1 } } } });
  expect((await call(accountPolicy.GET, { params: account })).body.inForce).toMatchObject({
    maxLookupsPerMinute: { value: 70, source: "fleet" },
    maxNotFoundPer5min: { value: 20, source: "baseline" },
    maxLookupsPerDay: { value: 700, source: "tenant" },
    windows: {
      "1h": {
        minLookups: { value: 5, source: "tenant" },
        maxUsageRatio: { value: 9, source: "account" },
        maxFailureRatio: { value: 0.1, source: "tenantTightening" },
      },
    },
  });
  const first = (await call(exceptions.GET, { query: { limit: 1 } })).body;
  const second = (await call(exceptions.GET, { query: { limit: 1, cursor: first.nextCursor } })).body;
  expect([...first.items, ...second.items].map(({ id }) => id)).toEqual([account.tenantId, account.accountId]);
  await setPolicy("fleet", {});
});

test.each([
  ["fleet", fleetPolicy],
  ["tenant", tenantPolicy],
  ["account", accountPolicy],
])("of operators who edit one %s policy at once, one wins and the rest are told", async (_, route) => {
  const params = await newAccount();
  const { version } = (await call(route.GET, { params })).body;
  const answers = await Promise.all(
    [1, 2, 3, 4].map((n) => put(route, params, { version, policy: { maxLookupsPerDay: n } })),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
  expect((await call(route.GET, { params })).body).toEqual(answers.find(({ status }) => status === 200).body);
  await setPolicy("fleet", {});
});

test.each([
  ["policy.maxLookupsPerDays", { maxLookupsPerDays: 1 }],
  ["policy.windows.2h", { windows: { "2h": {} } }],
  ["policy.maxLookupsPerDay", { maxLookupsPerDay: 0 }],
  ["policy.maxLookupsPerDay", { maxLookupsPerDay: null }],
  ["policy.windows.5m.maxFailureRatio", { windows: { "5m": { maxFailureRatio: 40 } } }],
  ["policy.enforceOnPixOut", { enforceOnPixOut: "soon" }],
])("a bad %s is named, and the policy before it stays", async (field, policy) => {
  const params = await newAccount({ policy: { maxLookupsPerDay: 9 } });
  expect(await put(accountPolicy, params, { policy })).toMatchObject({ status: 400, body: { details: { field } } });
  expect((await call(accountPolicy.GET, { params })).body.policy).toEqual({ maxLookupsPerDay: 9 });
});

test("a change at any level is announced with the policy then in force", async () => {
  const { tenantId, accountId } = await newAccount();
  const heard = await listenTo(tenantId, "policy.changed");
  await setPolicy(tenantId, { maxLookupsPerDay: 700 });
  await setPolicy("fleet", { maxLookupsPerMinute: 70, maxLookupsPerDay: 600 });
  await setPolicy(accountId, { maxLookupsPerDay: 800 });
  await act(accountId, "TIGHTEN", { limits: { maxLookupsPerDay: 5 } });
  expect(
    (await heard()).map((data) => [data.accountId, data.policy.maxLookupsPerMinute, data.policy.maxLookupsPerDay]),
  ).toEqual([
    [undefined, 60, 700],
    [undefined, 70, 700],
    [accountId, 70, 800],
    [accountId, 70, 5],
  ]);
  await setPolicy("fleet", {});
});

test("a resized bucket keeps what was spent, under any spelling of its document", async () => {
  const account = await newAccount();
  for (let miss = 0; miss < 3; miss++) await lookUp(account, "missing");
  const params = { document: formatDocument(account.document).split("/") };
  const size = { capacity: 500, refillPerMinute: 10 };
  expect((await put(payerBucket, params, size)).body).toEqual({ tokens: 440, ...size });
  expect((await call(buckets.GET)).body.items).toMatchObject([
    { document: account.document, tokens: 440, accountCount: 1 },
  ]);
});

test("a CPF raised to the size at which a CNPJ starts is listed as resized", async () => {
  const { document } = await newAccount({ document: freshCpf(), bucket: [100, 2] });
  const untouched = await newAccount();
  const listed = (await call(buckets.GET)).body.items.map((item) => item.document);
  expect(listed).toContain(document);
  expect(listed).not.toContain(untouched.document);
});

test("a size given before a document has an account is the one that its account starts with", async () => {
  const document = freshCnpj();
  await put(payerBucket, { document }, { capacity: 1, refillPerMinute: 1 });
  const account = await newAccount({ document });
  await lookUp(account);
  expect((await lookUp(account)).body.errorCode).toBe("dict_token_bucket_empty");
});

test("a bad document or size is refused", async () => {
  const size = { capacity: 5, refillPerMinute: 5 };
  expect((await put(payerBucket, { document: "11111111111" }, size)).body.details.field).toBe("document");
  expect((await put(institutionBucket, {}, { ...size, capacity: 0 })).body.details.field).toBe("capacity");
  expect((await put(institutionBucket, {}, { ...size, refillPerMinute: 1e9 + 1 })).status).toBe(400);
});
