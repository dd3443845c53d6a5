import { get } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { payerIdOf } from "@/lib/meter/buckets";
import { pool } from "@/lib/platform/database";
import { advance, freshCpf } from "@/test/support/admin";
import { dumpDatabase, eventsOf, institutionTokens, setInstitution, startGateway } from "@/test/support/gateway";
import { startInstance } from "@/test/support/instance";
import { goodKey, missingKey, only, tally, times } from "@/test/support/integrator";
import { KEY_CASES } from "@/test/support/key-cases";

const { bridge, env, open } = await startGateway();

// A request may wait this long for its turn, so that a slow machine does not turn a race into 503s.
const PATIENT = { ...env, BALDE_PROVIDER_TIMEOUT_MS: "60000", BALDE_LOG_LEVEL: "debug" };
let instances: Awaited<ReturnType<typeof startInstance>>[] = [];

beforeAll(async () => {
  instances = await Promise.all(times(2, () => startInstance(PATIENT)));
});
afterAll(() => Promise.all(instances.map((instance) => instance.kill())));

const roomy = (limits = {}) => open({ policy: only(limits), bucket: 1e6, balance: 1e6 });

describe("keys in a path", () => {
  /** Sends the path byte for byte, where fetch would tidy it. */
  function lookUpRaw({ accountId, key }, tail: string) {
    const { hostname, port } = new URL(instances[0].url);
    const options = { hostname, port, path: `/v1/accounts/${accountId}/pix/key/${tail}` };
    return new Promise((resolve, reject) => {
      get({ ...options, headers: { authorization: `Bearer ${key}` } }, (response) =>
        json(response).then((body) => resolve({ status: response.statusCode, body }), reject),
      ).on("error", reject);
    });
  }

  const answerFor = (key?: string) =>
    key ? { status: 200, body: { key } } : { status: 400, body: { errorCode: "invalid_pix_key" } };

  test.each(KEY_CASES)("$input as $keyType is $key", async ({ input, keyType, key, type }) => {
    const account = (await open()).at(instances[0].url);
    expect(await account.lookUp(input, keyType && { keyType })).toMatchObject(answerFor(key));
    expect(bridge.lookups).toMatchObject(key ? [{ key, keyType: type }] : []);
  });

  test.each([
    ["+5511987654321", "+5511987654321"],
    ["%2B5511987654321", "+5511987654321"],
    ["%2b55%20(11)%2098765-4321", "+5511987654321"],
    ["a+b@example.com", "a+b@example.com"],
    ["11.222.333/0001-81", "11222333000181"],
    ["11.222.333%2F0001-81", "11222333000181"],
    ["a//b@example.com", "a//b@example.com"],
    ["a%2F..%2Fb@example.com", "a/../b@example.com"],
    ["a/pix/key/b@example.com", "a/pix/key/b@example.com"],
    ["a%3Fb%23c@example.com", "a?b#c@example.com"],
    ["%252B5511987654321", undefined],
    ["ana%2540example.com", undefined],
    ["ana%@example.com", undefined],
    ["ana%00@example.com", undefined],
    ["ana%FF@example.com", undefined],
    ["a\\b@example.com", undefined],
  ])("%s is decoded once, to %s", async (tail, key) => {
    expect(await lookUpRaw(await open(), tail)).toMatchObject(answerFor(key));
    expect(bridge.lookups).toMatchObject(key ? [{ key }] : []);
  });

  test("HEAD never makes a trip", async () => {
    const account = await open();
    const url = `${instances[0].url}/v1/accounts/${account.accountId}/pix/key/${goodKey()}`;
    await fetch(url, { method: "HEAD", headers: { authorization: `Bearer ${account.key}` } });
    expect([bridge.lookups, await account.lookups()]).toEqual([[], []]);
  });

  test("no key, payer document or API secret is in clear in any table or in the output", async () => {
    const account = (await open({ policy: only({ maxLookupsPerDay: 4 }), balance: 100 })).at(instances[0].url);
    const keys = [freshCpf(), missingKey(), goodKey(), "+5521912345678", "almost.an.address@", goodKey()];
    bridge.onLookup(keys[2], { httpStatus: 500, body: `Cannot look ${keys[2]} up` });
    const statuses = [];
    for (const key of keys) statuses.push((await account.lookUp(key)).status);
    statuses.push((await account.pay(keys[0], { document: keys[0] })).status);
    statuses.push((await lookUpRaw({ ...account, key: "wrong" }, keys[3])).status);
    expect(statuses).toEqual([200, 404, 502, 200, 400, 429, 200, 401]);
    await expect.poll(instances[0].output).toContain('"status":401');

    const everything = `${await dumpDatabase()}${instances[0].output()}`.toLowerCase();
    const earlier = KEY_CASES.flatMap(({ input, key }) => (key ? [input.trim(), key] : []));
    for (const secret of [...keys, ...earlier, account.document, account.key, "Maria da Silva"]) {
      for (const form of [secret, encodeURIComponent(secret)]) {
        expect(everything.includes(form.toLowerCase()), form).toBe(false);
      }
    }
  });
});

describe("on two instances at once", () => {
  /** Sends the requests together, alternating instances and accounts, and counts the answers. */
  async function race(accounts, count: number, send: (account) => Promise<{ status: number; body }>) {
    bridge.lookupDelayMs ||= 30;
    const senderOf = (index) => accounts[(index >> 1) % accounts.length].at(instances[index % 2].url);
    const answers = await Promise.all(times(count, (index) => send(senderOf(index))));
    return tally(answers.map(({ status, body }) => body.details?.rule ?? body.errorCode ?? body.cached ?? status));
  }
  const lookUp = (keyOf: () => string) => (account) => account.lookUp(keyOf());

  test("200 lookups against 60 a minute make 60 trips, and 140 refusals", async () => {
    const account = await roomy({ maxLookupsPerMinute: 60 });
    expect(await race([account], 200, lookUp(goodKey))).toEqual({ false: 60, maxLookupsPerMinute: 140 });
    expect([bridge.lookups.length, (await account.refusals()).length]).toEqual([60, 140]);
    expect(await account.window()).toMatchObject({ lookups: 60, refused: 140 });
    expect(await eventsOf(account, "policy.violation")).toHaveLength(140);
    expect(await eventsOf(account, "policy.near_limit")).toHaveLength(1);
  });

  test("100 missing keys against a limit of 10 make 10 trips", async () => {
    const answers = await race([await roomy({ maxNotFoundPer5min: 10 })], 100, lookUp(missingKey));
    expect([answers, bridge.lookups.length]).toEqual([{ pix_key_not_found: 10, maxNotFoundPer5min: 90 }, 10]);
  });

  test("100 good keys against that limit are all served", async () => {
    expect(await race([await roomy({ maxNotFoundPer5min: 10 })], 100, lookUp(goodKey))).toEqual({ false: 100 });
  });

  test("nobody is refused for a trip that then fails", async () => {
    bridge.onLookup([...times(20, () => "500" as const), "FOUND"]);
    expect(await race([await roomy({ maxLookupsPerMinute: 10 })], 40, lookUp(goodKey))).toEqual({
      provider_unavailable: 20,
      false: 10,
      maxLookupsPerMinute: 10,
    });
  });

  test("a failure ratio closes at the very lookup that it would one at a time", async () => {
    const account = await roomy({ windows: { "5m": { minLookups: 20, maxUsageRatio: 1000 } } });
    await race([account], 30, lookUp(goodKey));
    expect(await race([account], 60, lookUp(missingKey))).toEqual({ pix_key_not_found: 21, maxFailureRatio: 39 });
  });

  test.each([
    [goodKey, { false: 100, payerBucket: 20 }, 0],
    [missingKey, { pix_key_not_found: 5, payerBucket: 115 }, 0],
  ])(
    "a payer bucket shared by two tenants is spent to its last token, and no further: %#",
    async (keyOf, answers, left) => {
      const one = await open({ policy: only() });
      const other = await open({ policy: only(), document: one.document });
      expect(await race([one, other], 120, lookUp(keyOf))).toEqual(answers);
      expect(await one.tokens()).toBe(left);
    },
  );

  test.each([
    [goodKey, { false: 31, partner_rate_limited: 49 }, 0],
    [missingKey, { pix_key_not_found: 11, partner_rate_limited: 69 }, -2],
  ])("so is the institution's bucket, by many payers: %#", async (keyOf, answers, left) => {
    const accounts = await Promise.all(times(4, () => roomy()));
    await setInstitution(31, 31, 1);
    expect(await race(accounts, 80, lookUp(keyOf))).toEqual(answers);
    expect(await institutionTokens()).toBe(left);
  });

  test("a payer with room for one trip at a time has its lookups served before its queue, on either instance", async () => {
    const account = await open({ policy: only(), bucket: 15, balance: 1e6 });
    bridge.lookupDelayMs = 200;
    const payer = account.at(instances[0].url);
    await Promise.all(times(40, () => payer.payLater(goodKey())));
    for (const { url } of [...instances, ...instances]) {
      // Until the queue has the place again.
      const earlier = bridge.lookups.length;
      await expect.poll(() => bridge.lookups.length).toBeGreaterThan(earlier);
      const asked = bridge.lookups.length;
      const { status } = await account.at(url).lookUp(goodKey());
      expect([status, bridge.lookups.length - asked <= 5]).toEqual([200, true]);
    }
    bridge.lookupDelayMs = 0;
    await expect.poll(() => bridge.paid.size, { timeout: 30_000 }).toBe(40);
  });

  test("lookups and payments for one key make one trip, whose end-to-end id one payment carries", async () => {
    const account = await roomy();
    const key = goodKey();
    const [lookups, payments] = await Promise.all([
      race(
        [account],
        40,
        lookUp(() => key),
      ),
      race([account], 10, (sender) => sender.pay(key)),
    ]);
    expect([(lookups.true ?? 0) + (lookups.false ?? 0), payments, bridge.lookups.length]).toEqual([40, { 200: 10 }, 1]);
    const ids = bridge.transfers.map(({ endToEndId }) => endToEndId);
    expect([new Set(ids).size, ids.includes(bridge.lookups[0].endToEndId)]).toEqual([10, true]);
    expect(await account.tokens()).toBe(1e6);
  });

  test("an open breaker lets one probe through", async () => {
    const account = await roomy();
    bridge.onLookup("BLOCKED");
    await account.lookUp(goodKey());
    await advance(30_000);
    expect(await race([account], 40, lookUp(goodKey))).toEqual({ partner_rate_limited: 40 });
    expect(bridge.lookups).toHaveLength(2);
  });

  test("a payer whose row is locked stalls nobody else, and is served once it is free", async () => {
    const [stuck, free] = [await Promise.all(times(5, () => roomy())), await roomy()];
    const holder = await pool().connect();
    await holder.query("BEGIN");
    await holder.query("SELECT FROM buckets WHERE id = ANY ($1) FOR UPDATE", [
      stuck.map(({ document }) => payerIdOf(document)),
    ]);
    const waiting = race(stuck, 20, lookUp(goodKey));
    try {
      const blocked = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
      await expect.poll(async () => (await pool().query(blocked)).rowCount).toBeGreaterThan(0);
      expect(await race([free], 20, lookUp(goodKey))).toEqual({ false: 20 });
      expect(bridge.lookups).toHaveLength(20);
    } finally {
      await holder.query("ROLLBACK");
      holder.release();
    }
    expect(await waiting).toEqual({ false: 20 });
  });
});

describe("an instance in a hurry", () => {
  const TIMEOUT_MS = 3000;
  let hasty: (typeof instances)[number];

  beforeAll(async () => {
    hasty = await startInstance({ ...env, BALDE_PROVIDER_TIMEOUT_MS: `${TIMEOUT_MS}`, BALDE_REQUESTS_PER_SECOND: "5" });
    return () => hasty.kill();
  });

  test("refuses a key past twice its request rate, with no refusal row, and no other key", async () => {
    const [account, other] = [(await roomy()).at(hasty.url), (await roomy()).at(hasty.url)];
    const startedAt = performance.now();
    const answers = await Promise.all(times(100, () => account.lookUp("ana@")));
    const allowed = 10 + (5 * (performance.now() - startedAt)) / 1000;
    const refused = answers.filter(({ status }) => status === 429);
    expect(100 - refused.length).toBeGreaterThanOrEqual(10);
    expect(100 - refused.length).toBeLessThanOrEqual(allowed);
    expect([refused[0].body.errorCode, refused[0].headers.get("retry-after")]).toEqual(["too_many_requests", "1"]);
    expect(await account.at(instances[0].url).refusals()).toEqual([]);
    expect((await other.lookUp(goodKey())).status).toBe(200);
  });

  test("answers 503 to a lookup that it cannot decide within the provider time-out and 5 s", async () => {
    const account = await roomy({ maxLookupsPerMinute: 1 });
    const release = bridge.holdLookups();
    const first = account.at(instances[0].url).lookUp(goodKey());
    await expect.poll(() => bridge.lookups.length).toBe(1);
    const startedAt = performance.now();
    const undecided = await account.at(hasty.url).lookUp(goodKey());
    expect([undecided.status, undecided.body.errorCode]).toEqual([503, "service_unavailable"]);
    expect(performance.now() - startedAt).toBeGreaterThan(TIMEOUT_MS + 5000);
    release();
    expect([(await first).status, await account.refusals()]).toEqual([200, []]);
  });

  test("killed in mid-trip, leaves trips that become ERROR 2 s after the time-out, cost nothing and are not resent", async () => {
    const account = await roomy({ maxLookupsPerMinute: 2 });
    const [asked, paid] = times(2, goodKey);
    bridge.onLookup(["hang", "hang", "FOUND"]);
    const startedAt = performance.now();
    const doomed = account.at(hasty.url);
    const lost = Promise.allSettled([doomed.lookUp(asked), doomed.pay(paid, {}, "order")]);
    await expect.poll(() => bridge.lookups.length, { interval: 5 }).toBe(2);
    await hasty.kill();
    await lost;

    const survivor = account.at(instances[0].url);
    expect((await survivor.lookUp(asked)).body.errorCode).toBe("provider_unavailable");
    expect(performance.now() - startedAt).toBeGreaterThan(TIMEOUT_MS + 2000);
    expect((await survivor.pay(paid, {}, "order")).body.errorCode).toBe("provider_unavailable");
    const orphan = { outcome: "ERROR", failure: "ORPHANED", counted: false };
    expect(await survivor.lookups()).toMatchObject([orphan, orphan]);
    expect([await survivor.tokens(), await survivor.balance()]).toEqual([1e6, { available: 1e6, reserved: 0 }]);
    expect([await institutionTokens(), bridge.lookups.length]).toEqual([5000, 2]);
    expect((await survivor.lookUp(asked)).status).toBe(200);
  });
});
