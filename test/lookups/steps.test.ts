import { describe, expect, test } from "vitest";
import { GET as lookUpRoute } from "@/app/v1/accounts/[accountId]/pix/key/[...pixKey]/route";
import { GET as lookupsRoute } from "@/app/v1/accounts/[accountId]/pix/lookups/route";
import { forgetExpiredKeys } from "@/lib/lookups/upkeep";
import { pool } from "@/lib/platform/database";
import { act, advance } from "@/test/support/admin";
import { found } from "@/test/support/bridge";
import { DAY, eventsOf, HOUR, institutionTokens, MINUTE, setInstitution, startGateway } from "@/test/support/gateway";
import { goodKey, missingKey, only, rejectedKey, tally, times } from "@/test/support/integrator";

const { bridge, open } = await startGateway({ settings: { BALDE_ISPB: "12345678" } });

describe("access", () => {
  test("a missing or wrong credential is 401, and an account out of reach 404, with no trip", async () => {
    const mine = await open({ bound: true });
    const sibling = await open({ tenantId: mine.tenantId });
    const stranger = await open();
    const ask = async (token, accountId) => {
      const { status, body } = await mine.send(lookUpRoute, { token, params: { accountId, pixKey: [goodKey()] } });
      return [status, body.errorCode];
    };
    expect(await ask(null, mine.accountId)).toEqual([401, "unauthorized"]);
    expect(await ask(`${mine.key}0`, mine.accountId)).toEqual([401, "unauthorized"]);
    expect(await ask(mine.key, sibling.accountId)).toEqual([404, "not_found"]);
    expect(await ask(sibling.key, stranger.accountId)).toEqual([404, "not_found"]);
    expect(await ask(sibling.key, "acc_none")).toEqual([404, "not_found"]);
    expect(bridge.lookups).toEqual([]);
    expect(await ask(sibling.key, mine.accountId)).toEqual([200, undefined]);
  });

  test("a suspended tenant still looks keys up; a suspended account or a disabled tenant gets not even the cache", async () => {
    const account = await open();
    const key = goodKey();
    await act(account.tenantId, "SUSPEND");
    expect((await account.lookUp(key)).status).toBe(200);
    await act(account.accountId, "SUSPEND");
    expect(await account.lookUp(key)).toMatchObject({ status: 403, body: { errorCode: "forbidden" } });
    await act(account.tenantId, "DISABLE");
    expect(await account.lookUp(key)).toMatchObject({ status: 403, body: { errorCode: "tenant_disabled" } });
    expect(bridge.lookups).toHaveLength(1);
  });

  test.each([
    ["keyType", "IBAN"],
    ["noCache", "perhaps"],
  ])("a bad %s is an invalid request, and nothing is recorded", async (field, value) => {
    const account = await open();
    const { status, body } = await account.lookUp(goodKey(), { [field]: value });
    expect([status, body.errorCode]).toEqual([400, "invalid_request"]);
    expect(body.message).toContain(field);
    expect(await account.lookups()).toEqual([]);
  });
});

describe("a trip", () => {
  test("asks about the canonical key in the payer's name, and shows no more than a payer may see", async () => {
    const account = await open();
    const { status, body, headers } = await account.lookUp(" 529.982.247-25 ");
    expect(status).toBe(200);
    expect(body).toEqual({
      key: "52998224725",
      keyType: "CPF",
      ownerName: "Maria da Silva",
      ownerTradeName: null,
      ownerDocument: "***.982.247-**",
      ownerType: "NATURAL_PERSON",
      bankName: "Banco de Teste",
      bankIspb: "00000208",
      cached: false,
    });
    const minute = (await account.usage()).at.slice(0, 16).replace(/\D/g, "");
    expect(bridge.lookups).toMatchObject([
      {
        key: "52998224725",
        keyType: "CPF",
        accountId: account.accountId,
        payerDocument: account.document,
        endToEndId: expect.stringMatching(new RegExp(`^E12345678${minute}[A-Za-z0-9]{11}$`)),
      },
    ]);
    expect(headers.get("cache-control")).toBe("no-store");
    expect(headers.get("ratelimit-policy")).toContain('"maxLookupsPerMinute";q=60;w=60');
    expect(headers.get("ratelimit")).toContain('"maxLookupsPerMinute";r=59');
    expect((await account.lookUp("11.222.333/0001-81")).body).toMatchObject({
      ownerDocument: "11222333000181",
      ownerTradeName: "Pão da Aurora",
      ownerType: "LEGAL_PERSON",
    });
  });

  test.each([
    // The provider's reply, then: status, code, outcome, counted, payer tokens, institution tokens, refusal rows.
    ["FOUND", 200, undefined, "FOUND", true, 1, 1, 0],
    ["NOT_FOUND", 404, "pix_key_not_found", "NOT_FOUND", true, 20, 3, 0],
    ["REJECTED", 422, "pix_key_rejected", "REJECTED", true, 20, 3, 0],
    ["BLOCKED", 429, "partner_rate_limited", "ERROR", false, 0, 0, 1],
    ["RATE_LIMITED", 429, "partner_rate_limited", "ERROR", false, 0, 0, 1],
    ["500", 502, "provider_unavailable", "ERROR", false, 0, 0, 0],
    ["drop", 502, "provider_unavailable", "ERROR", false, 0, 0, 0],
    ["garbage", 502, "provider_unavailable", "ERROR", false, 0, 0, 0],
    [{ outcome: "FOUND" }, 502, "provider_unavailable", "ERROR", false, 0, 0, 0],
  ])("answered %j gives %i", async (reply, status, code, outcome, counted, payerCost, institutionCost, refusals) => {
    const account = await open();
    bridge.onLookup(reply as never);
    const answer = await account.lookUp(goodKey());
    expect([answer.status, answer.body.errorCode]).toEqual([status, code]);
    expect(await account.lookups()).toMatchObject([{ origin: "EXPLICIT", outcome, counted, keyType: "EMAIL" }]);
    expect(await account.tokens()).toBe(100 - payerCost);
    expect(await institutionTokens()).toBe(5000 - institutionCost);
    expect(await account.window()).toMatchObject({
      lookups: Number(counted),
      unresolved: Number(payerCost === 20),
      refused: 0,
      uncountedLookups: 0,
    });
    expect((await account.usage()).counts.maxNotFoundPer5min.used).toBe(Number(outcome === "NOT_FOUND"));
    expect(await account.refusals()).toHaveLength(refusals);
    expect(await eventsOf(account, "policy.violation")).toEqual([]);
    expect(bridge.lookups).toHaveLength(1);
  });

  test("is in the log before it is sent, and takes its place in time when its outcome is recorded", async () => {
    const account = await open();
    const release = bridge.holdLookups();
    const answer = account.lookUp(goodKey());
    await expect.poll(() => bridge.lookups.length).toBe(1);
    const [pending] = await account.lookups();
    expect(pending).toMatchObject({ outcome: "PENDING", counted: false });
    expect((await account.window()).lookups).toBe(0);
    const answeredAt = new Date(await advance(10 * MINUTE)).toISOString();
    release();
    await answer;
    expect(await account.lookups()).toMatchObject([{ id: pending.id, outcome: "FOUND", at: answeredAt }]);
    expect((await account.window()).lookups).toBe(1);
  });

  test("cannot be changed or removed once recorded", async () => {
    for (const statement of ["UPDATE lookups SET counted = false", "DELETE FROM lookups", "TRUNCATE lookups"]) {
      await expect(pool().query(statement)).rejects.toThrow();
    }
  });

  test("the log is paged last written first, without gaps or repeats, even within one instant", async () => {
    const account = await open();
    for (const letter of "abcde") await account.lookUp(`someone@${letter}.example.com`);
    const first = await account.send(lookupsRoute, { query: { limit: 2 } });
    expect(first.body).toMatchObject({ items: { length: 2 }, nextCursor: expect.any(String) });
    const all = await account.lookups({ limit: 2 });
    expect(all.map(({ maskedKey }) => maskedKey.split("@")[1][0]).join("")).toBe("edcba");
    for (const query of [{ limit: 501 }, { limit: 0 }, { cursor: "nonsense" }]) {
      expect((await account.send(lookupsRoute, { query })).body.errorCode).toBe("invalid_request");
    }
  });
});

describe("a malformed key", () => {
  test("is recorded, counted and charged 20, but spared the trip", async () => {
    const account = await open();
    const { status, body } = await account.lookUp("11987654321");
    expect([status, body.errorCode]).toEqual([400, "invalid_pix_key"]);
    expect(body.message).toMatch(/\+55.*keyType=PHONE/);
    expect(await account.lookups()).toMatchObject([{ outcome: "MALFORMED", counted: true }]);
    expect(await account.window()).toMatchObject({ lookups: 1, unresolved: 1 });
    expect((await account.usage()).counts.maxNotFoundPer5min.used).toBe(0);
    expect([await account.tokens(), await institutionTokens(), bridge.lookups.length]).toEqual([80, 5000, 0]);
  });

  test("comes after the policy and the payer bucket, and before the institution's", async () => {
    const account = await open({ policy: { maxLookupsPerMinute: 1 }, bucket: 10 });
    await setInstitution(0);
    const codeNow = async () => (await account.lookUp("ana@")).body.errorCode;
    expect(await codeNow()).toBe("invalid_pix_key");
    expect(await codeNow()).toBe("dict_lookup_limit_exceeded");
    await advance(MINUTE);
    expect(await codeNow()).toBe("dict_token_bucket_empty");
    expect(await account.lookups()).toHaveLength(1);
  });
});

describe("the cache", () => {
  test("serves every spelling for nothing, even past a closed policy and an empty bucket", async () => {
    const account = await open({ policy: { maxLookupsPerMinute: 1 }, bucket: 1 });
    const first = await account.lookUp("+5511987654321");
    const before = await account.usage();
    for (const spelling of ["(11) 98765-4321", "5511987654321", "+55 (11) 98765-4321"]) {
      const hit = await account.lookUp(spelling);
      expect(hit.body).toEqual({ ...first.body, cached: true });
      expect(hit.headers.get("ratelimit")).toContain('"maxLookupsPerMinute";r=0');
    }
    expect(await account.usage()).toEqual(before);
    expect(await account.lookups()).toHaveLength(1);
    expect((await account.lookUp("+5511987654321", { noCache: true })).status).toBe(429);
  });

  test("belongs to one account", async () => {
    const one = await open();
    const other = await open({ tenantId: one.tenantId, document: one.document });
    const key = goodKey();
    await one.lookUp(key);
    expect((await other.lookUp(key)).body.cached).toBe(false);
  });

  test.each([
    [undefined, DAY],
    [90, 90_000],
    [1e6, DAY],
  ])("with maxAgeSeconds %s an entry lives %i ms from its trip, however often it is hit", async (maxAgeSeconds, ms) => {
    const account = await open();
    const key = goodKey();
    bridge.onLookup((question) => found(question, { maxAgeSeconds }));
    await account.lookUp(key);
    await advance(ms - 1);
    expect((await account.lookUp(key)).body.cached).toBe(true);
    await advance(1);
    expect((await account.lookUp(key)).body.cached).toBe(false);
  });

  test("keeps nothing for a lookup when maxAgeSeconds is 0", async () => {
    const account = await open();
    const key = goodKey();
    bridge.onLookup((question) => found(question, { maxAgeSeconds: 0 }));
    await account.lookUp(key);
    expect((await account.lookUp(key)).body.cached).toBe(false);
  });

  test("noCache makes a trip whose answer replaces the entry; a failed one leaves it", async () => {
    const account = await open();
    const key = goodKey();
    const moved = found({ key }, { bank: { ispb: "00000001", name: "Outro Banco" } });
    bridge.onLookup(key, ["FOUND", moved, "500"]);
    await account.lookUp(key);
    expect((await account.lookUp(key, { noCache: true })).body.cached).toBe(false);
    expect((await account.lookUp(key, { noCache: true })).status).toBe(502);
    expect((await account.lookUp(key)).body).toMatchObject({ cached: true, bankName: "Outro Banco" });
  });

  test.each([
    ["NOT_FOUND", "every account's", false],
    ["REJECTED", "only that account's", true],
  ])("%s drops the key from %s", async (outcome, _, otherKeepsIt) => {
    const [one, other] = [await open(), await open()];
    const key = goodKey();
    bridge.onLookup(key, ["FOUND", "FOUND", outcome as never, "FOUND"]);
    await one.lookUp(key);
    await other.lookUp(key);
    await one.lookUp(key, { noCache: true });
    await advance(15 * MINUTE);
    expect((await one.lookUp(key)).body.cached).toBe(false);
    expect((await other.lookUp(key)).body.cached).toBe(otherKeepsIt);
  });

  test("an entry is deleted when it expires", async () => {
    const account = await open();
    await account.lookUp(goodKey());
    const entriesAfter = async (ms) => {
      await advance(ms);
      await forgetExpiredKeys();
      return (await pool().query("SELECT FROM cache_entries WHERE account_id = $1", [account.accountId])).rowCount;
    };
    expect(await entriesAfter(DAY - 1)).toBe(1);
    expect(await entriesAfter(1)).toBe(0);
  });
});

describe("requests for a key whose trip is in flight", () => {
  /** The refusal of a last request shows that the ones sent before it have been looked at, and are waiting. */
  async function askTogether(reply, query = {}) {
    const account = await open({ policy: only(), bucket: 1000 });
    const key = goodKey();
    bridge.onLookup(key, reply);
    const release = bridge.holdLookups();
    const answers = Promise.all(times(10, () => account.lookUp(key, query)));
    await expect.poll(() => bridge.lookups.length).toBe(1);
    await account.lookUp("ana@");
    release();
    return { account, answers: await answers };
  }

  test.each([
    ["FOUND", { "200 false": 1, "200 true": 9 }, 1],
    ["NOT_FOUND", { "404 false": 1, "404 true": 9 }, 1],
    ["REJECTED", { "422 undefined": 10 }, 10],
    ["500", { "502 undefined": 10 }, 1],
    ["BLOCKED", { "429 undefined": 10 }, 1],
    ["RATE_LIMITED", { "429 undefined": 10 }, 1],
  ])("wait for it, and after %s get %j", async (reply, expected, trips) => {
    const { account, answers } = await askTogether(reply);
    const seen = answers.map(({ status, body }) => `${status} ${body.cached ?? body.details?.cached}`);
    expect(tally(seen)).toEqual(expected);
    expect(bridge.lookups).toHaveLength(trips);
    expect(await account.lookups()).toHaveLength(trips + 1);
    expect(await account.refusals()).toHaveLength(expected["429 undefined"] ?? 0);
  });

  test("with noCache make their own trips, one at a time", async () => {
    let inFlight = 0;
    let most = 0;
    const { answers } = await askTogether(
      async () => {
        most = Math.max(most, ++inFlight);
        await new Promise((resolve) => setTimeout(resolve, 20));
        inFlight -= 1;
        return "FOUND";
      },
      { noCache: true },
    );
    expect(tally(answers.map(({ body }) => body.cached))).toEqual({ false: 10 });
    expect(most).toBe(1);
  });
});

describe("a denial record", () => {
  const secondsLeft = async (account, key) => (await account.lookUp(key)).body.details.retryAfterSeconds;

  test("answers the whole fleet for 15 minutes, for nothing, even with noCache or a closed policy", async () => {
    const first = await open();
    const other = await open({ policy: { maxLookupsPerDay: 1 } });
    const key = missingKey();
    await other.lookUp(goodKey());
    expect((await first.lookUp(key)).body).toMatchObject({ details: { cached: false } });
    await advance(2 * MINUTE);
    const before = await other.usage();
    const denied = await other.lookUp(key.toUpperCase(), { noCache: true });
    expect([denied.status, denied.body.errorCode]).toEqual([404, "pix_key_not_found"]);
    expect(denied.body.details).toEqual({ retryAfterSeconds: 780, source: "provider-guard", cached: true });
    expect(await other.usage()).toEqual(before);
    await advance(13 * MINUTE - 1);
    expect(await secondsLeft(first, key)).toBe(1);
    expect(bridge.lookupsOf(key)).toHaveLength(1);
    await advance(1);
    expect((await first.lookUp(key)).body.details.cached).toBe(false);
  });

  test.each([
    [15 * MINUTE, 1800],
    [2 * HOUR, 1800],
    [2 * HOUR + 1, 900],
  ])("made %i ms after the previous denial lasts %i s", async (gapMs, seconds) => {
    const account = await open();
    const key = missingKey();
    await account.lookUp(key);
    await advance(gapMs);
    await forgetExpiredKeys();
    await account.lookUp(key);
    expect(await secondsLeft(account, key)).toBe(seconds);
  });

  test("never lasts more than 30 minutes, and FOUND forgets the history", async () => {
    const account = await open();
    const key = goodKey();
    bridge.onLookup(key, ["NOT_FOUND", "NOT_FOUND", "NOT_FOUND", "FOUND", "NOT_FOUND"]);
    const lives = [];
    for (let denial = 0; denial < 3; denial++) {
      await account.lookUp(key);
      lives.push(await secondsLeft(account, key));
      await advance(30 * MINUTE);
    }
    await account.lookUp(key);
    await account.lookUp(key, { noCache: true });
    expect([...lives, await secondsLeft(account, key)]).toEqual([900, 1800, 1800, 900]);
  });

  test("is not extended by a trip that was already in flight", async () => {
    const [slow, quick] = [await open(), await open()];
    const key = missingKey();
    let answerSlowly: (reply: "NOT_FOUND") => void;
    bridge.onLookup(key, ({ accountId }) =>
      accountId === slow.accountId ? new Promise((resolve) => (answerSlowly = resolve)) : "NOT_FOUND",
    );
    const late = slow.lookUp(key);
    await expect.poll(() => answerSlowly).toBeDefined();
    await quick.lookUp(key);
    await advance(MINUTE);
    answerSlowly("NOT_FOUND");
    await late;
    expect(await secondsLeft(quick, key)).toBe(840);
  });

  test("is not made for a rejected key", async () => {
    const account = await open();
    const key = rejectedKey();
    await account.lookUp(key);
    await account.lookUp(key);
    expect(bridge.lookupsOf(key)).toHaveLength(2);
  });
});

describe("the provider's block", () => {
  test("opens the account's breaker, which lets one probe through each 30 s", async () => {
    const account = await open();
    const neighbour = await open({ tenantId: account.tenantId, document: account.document });
    const cachedKey = goodKey();
    await account.lookUp(cachedKey);
    bridge.onLookup(({ accountId }) => (accountId === account.accountId ? "BLOCKED" : "FOUND"));
    const tripsAfter = async (ms) => {
      await advance(ms);
      const { status, headers, body } = await account.lookUp(goodKey());
      expect([status, body.errorCode, headers.get("retry-after")]).toEqual([429, "partner_rate_limited", "60"]);
      expect(body.details).toEqual({ retryAfterSeconds: 60, source: "provider-guard" });
      return bridge.lookupsOf(account.accountId).length - 1;
    };
    const trips = [];
    for (const ms of [0, 0, 29_999, 10_001, 0, 29_999, 1]) trips.push(await tripsAfter(ms));
    expect(trips).toEqual([1, 1, 1, 2, 2, 2, 3]);
    expect(await account.refusals()).toHaveLength(7);
    expect(await account.window()).toMatchObject({ lookups: 1, refused: 0 });
    expect((await account.lookUp(cachedKey)).status).toBe(200);
    expect((await neighbour.lookUp(goodKey())).status).toBe(200);
  });

  test.each([
    ["FOUND", 200],
    ["NOT_FOUND", 200],
    ["REJECTED", 200],
    ["500", 429],
    ["RATE_LIMITED", 429],
  ])("after a probe answered %s the next lookup gets %i", async (reply, status) => {
    const account = await open();
    bridge.onLookup(["BLOCKED", reply as never, "FOUND"]);
    await account.lookUp(goodKey());
    await advance(30_000);
    await account.lookUp(goodKey());
    await advance(10_000);
    expect((await account.lookUp(goodKey())).status).toBe(status);
  });
});

describe("the provider's rate limit", () => {
  test.each([
    [undefined, 5],
    [12, 12],
    [0, 1],
    [600, 60],
  ])("with retryAfterSeconds %s pauses that account's trips for %i s", async (retryAfterSeconds, seconds) => {
    const [account, other] = [await open(), await open()];
    bridge.onLookup([{ outcome: "RATE_LIMITED", retryAfterSeconds }, "FOUND"]);
    const limited = await account.lookUp(goodKey());
    expect([limited.headers.get("retry-after"), limited.body.details.retryAfterSeconds]).toEqual([
      `${seconds}`,
      seconds,
    ]);
    expect((await other.lookUp(goodKey())).status).toBe(200);
    await advance(seconds * 1000 - 1);
    const paused = await account.lookUp(goodKey());
    expect([paused.body.errorCode, paused.headers.get("retry-after")]).toEqual(["partner_rate_limited", "1"]);
    await advance(1);
    const resumed = await Promise.all(times(2, () => account.lookUp(goodKey())));
    expect(resumed.map(({ status }) => status)).toEqual([200, 200]);
    expect(bridge.lookupsOf(account.accountId)).toHaveLength(3);
    expect(await account.refusals()).toHaveLength(2);
  });
});
