import { describe, expect, test } from "vitest";
import { act, advance, freshCpf, setBucket, setPolicy } from "@/test/support/admin";
import { DAY, eventsOf, HOUR, institutionTokens, MINUTE, setInstitution, startGateway } from "@/test/support/gateway";
import { goodKey, missingKey, only, rejectedKey, times } from "@/test/support/integrator";

const { bridge, open } = await startGateway();

const lookUpMany = (account, count: number, keyOf = goodKey) =>
  Promise.all(times(count, () => account.lookUp(keyOf())));

/** The details of the next lookup's 429, whose header must agree with them. */
async function refusalOf(account) {
  const { status, headers, body } = await account.lookUp(goodKey());
  expect(status).toBe(429);
  expect(headers.get("retry-after")).toBe(String(body.details.retryAfterSeconds));
  return { errorCode: body.errorCode, message: body.message, ...body.details };
}

describe("the account's policy", () => {
  test("a new account has the baseline, and reading its usage spends nothing", async () => {
    const account = await open();
    const usage = await account.usage();
    expect(usage).toMatchObject({
      accountId: account.accountId,
      state: "OK",
      retryAfterSeconds: null,
      counts: {
        maxLookupsPerMinute: { used: 0, limit: 60, state: "OK" },
        maxNotFoundPer5min: { used: 0, limit: 20, state: "OK" },
        maxLookupsPerDay: { used: 0, limit: 500, state: "OK" },
      },
      bucket: { tokens: 100, capacity: 100, refillPerMinute: 2 },
      windows: { length: 12 },
    });
    expect(await account.usage()).toEqual(usage);
  });

  test("a refusal is one row, one refused in every window and one event, and sinks nobody deeper", async () => {
    const account = await open({ policy: { maxLookupsPerMinute: 2 } });
    await account.lookUp(goodKey());
    await advance(20_500);
    await account.lookUp(goodKey());
    const refusal = await refusalOf(account);
    expect(refusal).toEqual({
      errorCode: "dict_lookup_limit_exceeded",
      message: expect.any(String),
      rule: "maxLookupsPerMinute",
      window: "60s",
      measured: 2,
      limit: 2,
      retryAfterSeconds: 40,
    });
    expect(await account.refusals()).toMatchObject([{ ...refusal, id: expect.any(String), at: expect.any(String) }]);
    expect(await eventsOf(account, "policy.violation")).toEqual([
      { type: "policy.violation", phase: "dict_lookup", accountId: account.accountId, ...refusal },
    ]);
    await lookUpMany(account, 30);
    const usage = await account.usage();
    expect(usage).toMatchObject({ state: "EXCEEDED", retryAfterSeconds: 40, bucket: { tokens: 98 } });
    for (const window of usage.windows) expect(window).toMatchObject({ lookups: 2, refused: 31 });
    expect(await account.refusals()).toHaveLength(31);
    expect(await eventsOf(account, "policy.violation")).toHaveLength(31);
    await advance(39_499);
    expect((await refusalOf(account)).retryAfterSeconds).toBe(1);
    await advance(1);
    expect((await account.lookUp(goodKey())).status).toBe(200);
  });

  test("only missing keys count towards maxNotFoundPer5min", async () => {
    const account = await open({ policy: only({ maxNotFoundPer5min: 2 }), bucket: 1000 });
    for (const key of [missingKey(), rejectedKey(), "ana@", goodKey()]) await account.lookUp(key);
    await advance(MINUTE);
    expect((await account.lookUp(missingKey())).status).toBe(404);
    expect(await refusalOf(account)).toMatchObject({
      rule: "maxNotFoundPer5min",
      window: "5m",
      measured: 2,
      retryAfterSeconds: 240,
    });
  });

  test("the day is the calendar day in São Paulo", async () => {
    const account = await open({ policy: { maxLookupsPerDay: 1 } });
    await account.lookUp(goodKey());
    expect(await refusalOf(account)).toMatchObject({ window: "day", retryAfterSeconds: 14 * 3600 });
    await advance(14 * HOUR - 1);
    expect((await refusalOf(account)).retryAfterSeconds).toBe(1);
    await advance(1);
    expect((await account.lookUp(goodKey())).status).toBe(200);
    expect(await refusalOf(account)).toMatchObject({ rule: "maxLookupsPerDay", retryAfterSeconds: 24 * 3600 });
  });

  test("the baseline lets a new account make 20 lookups in peace, and then asks for payments", async () => {
    const account = await open();
    expect((await lookUpMany(account, 20)).every(({ status }) => status === 200)).toBe(true);
    expect(await refusalOf(account)).toMatchObject({ rule: "maxUsageRatio", window: "5m", measured: 20, limit: 10 });
  });

  test("the failure rate's message is the documented one", async () => {
    const account = await open({ policy: { windows: { "5m": { minLookups: 24 } } }, bucket: 1000 });
    await lookUpMany(account, 6);
    await lookUpMany(account, 16, missingKey);
    await account.lookUp(rejectedKey());
    await account.lookUp("ana@");
    expect(await refusalOf(account)).toMatchObject({
      message:
        "DICT lookup failure rate too high for this account in the last 5m: 18 of 24 lookups did not resolve a key (75%); max 40%",
      rule: "maxFailureRatio",
      measured: 0.75,
      limit: 0.4,
    });
  });

  test("the shortest closed window is cited, and Retry-After waits for the longest and for the bucket", async () => {
    const policy = only({ maxLookupsPerMinute: 1, windows: { "15m": { minLookups: 1 } } });
    const account = await open({ policy, bucket: [1, 1] });
    await account.lookUp(missingKey());
    expect(await refusalOf(account)).toMatchObject({ window: "60s", retryAfterSeconds: 20 * 60 });
    await setBucket(account.document, 1, 20);
    expect(await refusalOf(account)).toMatchObject({ window: "60s", retryAfterSeconds: 15 * 60 });
    await advance(MINUTE);
    expect(await refusalOf(account)).toMatchObject({ window: "15m", retryAfterSeconds: 14 * 60 });
  });

  test("a tenant's policy is a template for each account, never a shared total", async () => {
    const one = await open();
    const other = await open({ tenantId: one.tenantId });
    await setPolicy(one.tenantId, { maxLookupsPerMinute: 2 });
    for (const account of [one, other]) {
      const answers = await lookUpMany(account, 3);
      expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 429]);
    }
  });

  test("a change of policy, a tightening and its lifting each hold from the next request", async () => {
    const account = await open({ policy: { maxLookupsPerMinute: 1 } });
    await account.lookUp(goodKey());
    await refusalOf(account);
    await setPolicy(account.accountId, { maxLookupsPerMinute: 100 });
    expect((await account.lookUp(goodKey())).status).toBe(200);
    await act(account.tenantId, "TIGHTEN", { limits: { maxLookupsPerMinute: 1 } });
    expect(await refusalOf(account)).toMatchObject({ measured: 2, limit: 1 });
    await act(account.tenantId, "LIFT");
    expect((await account.lookUp(goodKey())).status).toBe(200);
  });

  test("a rule is NEAR from 80%, and says so once an hour", async () => {
    const account = await open({ policy: only({ maxLookupsPerDay: 10 }) });
    const notices = () => eventsOf(account, "policy.near_limit");
    await lookUpMany(account, 7);
    expect([(await account.usage()).state, await notices()]).toEqual(["OK", []]);
    await account.lookUp(goodKey());
    expect((await account.usage()).state).toBe("NEAR");
    await advance(HOUR - 1);
    await account.lookUp(goodKey());
    await advance(1);
    await account.lookUp(goodKey());
    const rule = { accountId: account.accountId, rule: "maxLookupsPerDay", window: "day", limit: 10 };
    expect(await notices()).toMatchObject([
      { ...rule, measured: 8 },
      { ...rule, measured: 10 },
    ]);
  });

  test("the list of refusals covers 30 days, and the log is permanent", async () => {
    const account = await open({ policy: { maxLookupsPerDay: 1 } });
    await lookUpMany(account, 2);
    await advance(30 * DAY - 1);
    expect(await account.refusals()).toHaveLength(1);
    await advance(1);
    expect(await account.refusals()).toEqual([]);
    expect(await account.lookups()).toHaveLength(1);
  });
});

describe("the payer bucket", () => {
  test("at 5 tokens a missing key leaves −15, and it opens 8 refills later", async () => {
    const account = await open({ document: freshCpf() });
    expect((await account.usage()).bucket).toEqual({ tokens: 10, capacity: 10, refillPerMinute: 2 });
    await lookUpMany(account, 5);
    await advance(10_000);
    await account.lookUp(missingKey());
    const refusal = await refusalOf(account);
    expect(refusal).toEqual({
      errorCode: "dict_token_bucket_empty",
      message: expect.stringContaining("[query limit exceeded | onz-0009]"),
      rule: "payerBucket",
      window: null,
      measured: -15,
      limit: 10,
      retryAfterSeconds: 470,
    });
    expect(await account.usage()).toMatchObject({ state: "EXCEEDED", retryAfterSeconds: 470 });
    expect((await account.window()).refused).toBe(1);
    expect(await eventsOf(account, "policy.violation")).toMatchObject([refusal]);
    await advance(469_999);
    expect(await refusalOf(account)).toMatchObject({ measured: -1, retryAfterSeconds: 1 });
    await advance(1);
    expect((await account.lookUp(missingKey())).status).toBe(404);
    expect(await account.tokens()).toBe(-19);
  });

  test("is shared by the document's accounts in any tenant", async () => {
    const one = await open({ document: freshCpf() });
    await one.lookUp(missingKey());
    const other = await open({ document: one.document });
    expect(await refusalOf(other)).toMatchObject({ rule: "payerBucket", measured: -10 });
    expect((await one.window()).refused).toBe(0);
  });

  test("a new size keeps what was spent, and the refill's phase", async () => {
    const account = await open();
    await lookUpMany(account, 3, missingKey);
    await advance(45_000);
    await setBucket(account.document, 500, 20);
    expect((await account.usage()).bucket).toEqual({ tokens: 440, capacity: 500, refillPerMinute: 20 });
    await advance(15_000);
    expect(await account.tokens()).toBe(460);
  });
});

describe("the institution bucket", () => {
  test("once closed, no account makes a trip until it opens, and no account is blamed", async () => {
    const [one, other] = [await open(), await open()];
    const cachedKey = goodKey();
    await setInstitution(2, 2, 1);
    await other.lookUp(cachedKey);
    await advance(15_000);
    await one.lookUp(missingKey());
    expect(await institutionTokens()).toBe(-2);
    expect(await refusalOf(other)).toMatchObject({ errorCode: "partner_rate_limited", retryAfterSeconds: 165 });
    expect(await other.refusals()).toMatchObject([{ errorCode: "partner_rate_limited", rule: null, window: null }]);
    expect(await other.usage()).toMatchObject({ state: "OK", bucket: { tokens: 99 } });
    expect((await other.window()).refused).toBe(0);
    expect(await eventsOf(other, "policy.violation")).toEqual([]);
    expect((await other.lookUp(cachedKey)).status).toBe(200);
    expect(bridge.lookups).toHaveLength(2);
    await advance(165_000);
    expect((await other.lookUp(goodKey())).status).toBe(200);
  });
});
