import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { checkProvider } from "@/lib/providers/check-provider";
import { isOwnedBy } from "@/lib/providers/provider";
import { SANDBOX_AMOUNTS_CENTS, SANDBOX_KEYS } from "@/lib/providers/sandbox/catalogue";
import { found, startBridge } from "../support/bridge";
import { entryXml, startDictServer } from "./dict-server";
import { ACCOUNT_ID, newTransferId, order, providerOf, question, SHORT_TIMEOUT_MS, settingsOf } from "./questions";
import { storeAppId } from "./woovi-credentials";
import { startWooviServer } from "./woovi-server";

const [bridge, dict, woovi] = await Promise.all([
  startBridge({ token: "t0ken" }),
  startDictServer(),
  startWooviServer(),
]);
await storeAppId(ACCOUNT_ID, "app-contract");
afterAll(() => Promise.all([bridge.close(), dict.close(), woovi.close()]));

beforeEach(() => {
  bridge.reset();
  bridge.onLookup((call) => (/^(missing|404)/.test(call.key) ? "NOT_FOUND" : found(call)));
  woovi.reset();
  dict.replyWith(undefined);
});

// Each provider says how to bring about a situation. A returned value is the key, or the order's fields, that does it.
const bridgeSettlement = {
  refuse: () => bridge.onTransfer("FAILED"),
  loseAnswer: () => bridge.onTransfer({ lost: "COMPLETED" }),
  timesPaid: (id) => Number(bridge.paid.has(id)),
};
const wooviSettlement = {
  refuse: () => woovi.settleAs({ status: "FAILED" }),
  loseAnswer: () => woovi.failNext("approve", "lost"),
  timesPaid: (id) => woovi.paid.filter((paid) => paid === id).length,
};
const dictDirectory = {
  reject: () => dict.replyWith(dict.problem(400, "EntryBlocked")),
  limit: () => dict.replyWith(dict.problem(429, "RateLimited")),
  fail: () => dict.replyWith("drop"),
  hang: () => dict.replyWith("hang"),
  own: (cpf) =>
    dict.replyWith({
      body: dict.signed(entryXml(cpf, { Owner: { Type: "NATURAL_PERSON", TaxIdNumber: cpf, Name: "Ana" } })),
    }),
  trips: () => dict.lookups.length,
};

const PROVIDERS = {
  sandbox: {
    env: {},
    reject: () => SANDBOX_KEYS.rejected,
    limit: () => SANDBOX_KEYS.rateLimited,
    fail: () => SANDBOX_KEYS.error,
    hang: () => SANDBOX_KEYS.timeout,
    refuse: () => ({ amountCents: SANDBOX_AMOUNTS_CENTS.failed }),
    loseAnswer: () => ({ amountCents: SANDBOX_AMOUNTS_CENTS.lostAnswer }),
  },
  bridge: {
    env: bridge.env,
    reject: () => bridge.onLookup("REJECTED"),
    limit: () => bridge.onLookup("RATE_LIMITED"),
    fail: () => bridge.onLookup("drop"),
    hang: () => bridge.onLookup("hang"),
    trips: () => bridge.lookups.length,
    ...bridgeSettlement,
  },
  woovi: {
    env: woovi.env,
    reject: () => woovi.failNext("check", [400, { error: "Pix key related to an account suspected of fraud" }]),
    limit: () => woovi.failNext("check", [429, { error: "Too many requests" }]),
    fail: () => woovi.failNext("check", "drop"),
    hang: () => woovi.failNext("check", "hang"),
    trips: () => woovi.callsOf("check").length,
    ...wooviSettlement,
  },
  "the DICT with a bridge": { env: { ...bridge.env, ...dict.env }, ...dictDirectory, ...bridgeSettlement },
  "the DICT with Woovi": {
    env: { ...woovi.env, ...dict.env, BALDE_SETTLEMENT: "woovi" },
    ...dictDirectory,
    ...wooviSettlement,
  },
};

describe.each(Object.entries(PROVIDERS))("%s", (_name, subject) => {
  const provider = providerOf(subject.env);

  async function askUntilEnded(id, sent) {
    await expect.poll(async () => (await provider.transfer(id, sent)).status).toMatch(/COMPLETED|FAILED/);
    return provider.transfer(id, sent);
  }

  function expectPaid(id, times) {
    if (subject.timesPaid) expect(subject.timesPaid(id)).toBe(times);
  }

  test.each(["a+b/c?d#e@example.com", "+5511987654321", "12ABC34501DE35", "123e4567-e89b-12d3-a456-426655440000"])(
    "finds %s, with an owner, a bank and a recipient that survives storage",
    async (key) => {
      const answer = await provider.lookUp(question(key));
      expect(answer).toMatchObject({
        outcome: "FOUND",
        owner: { name: expect.stringMatching(/\S/), document: expect.stringMatching(/^([\d*]{11}|\w{14})$/) },
        bank: { ispb: expect.stringMatching(/^\d{8}$/), name: expect.stringMatching(/\S/) },
      });
      expect(JSON.parse(JSON.stringify(answer.recipient))).toStrictEqual(answer.recipient);
    },
  );

  test("a CPF key belongs to that CPF and to no other", async () => {
    subject.own?.("00000000191");
    const answer = await provider.lookUp(question("00000000191"));
    expect([isOwnedBy(answer, "00000000191"), isOwnedBy(answer, "00099999991")]).toEqual([true, false]);
  });

  test("tells a missing key from a rejected one", async () => {
    expect(await provider.lookUp(question("missing@example.com"))).toEqual({ outcome: "NOT_FOUND" });
    expect(await provider.lookUp(question(subject.reject()))).toEqual({ outcome: "REJECTED" });
  });

  test("the provider's own limit is never taken for a verdict on the key", async () => {
    expect((await provider.lookUp(question(subject.limit()))).outcome).toMatch(/^(RATE_LIMITED|BLOCKED)$/);
  });

  test("a technical failure is an ERROR, and the trip is not sent again", async () => {
    const before = subject.trips?.();
    expect(await provider.lookUp(question(subject.fail()))).toEqual({ outcome: "ERROR" });
    if (subject.trips) expect(subject.trips()).toBe(before + 1);
  });

  test("silence is an ERROR at the time-out", async () => {
    expect(await providerOf(subject.env, SHORT_TIMEOUT_MS).lookUp(question(subject.hang()))).toEqual({
      outcome: "ERROR",
    });
  });

  test("pays the recipient that it found, once, however many ask at the same time", async () => {
    const { recipient } = await provider.lookUp(question());
    const [id, sent] = [newTransferId(), order({ recipient })];
    const answers = await Promise.all(Array.from({ length: 8 }, () => provider.transfer(id, sent)));
    expect(answers.filter(({ status }) => status === "FAILED")).toEqual([]);
    expect(await askUntilEnded(id, sent)).toMatchObject({ status: "COMPLETED" });
    expectPaid(id, 1);
  });

  test("a refused transfer stays failed", async () => {
    const [id, sent] = [newTransferId(), order(subject.refuse())];
    expect(await askUntilEnded(id, sent)).toMatchObject({ status: "FAILED" });
    expect(await provider.transfer(id, sent)).toMatchObject({ status: "FAILED" });
    expectPaid(id, 0);
  });

  test("a lost answer is unknown, and asking again finds the money moved once", async () => {
    const [id, sent] = [newTransferId(), order(subject.loseAnswer())];
    expect(await provider.transfer(id, sent)).toEqual({ status: "UNKNOWN" });
    expect(await askUntilEnded(id, sent)).toMatchObject({ status: "COMPLETED" });
    expectPaid(id, 1);
  });

  test("the read-only check passes and moves no money", async () => {
    const results = (await checkProvider({ key: " Ana@Example.com" }, settingsOf(subject.env))).map(
      ({ result }) => result,
    );
    expect(results).toContain("ok");
    expect(results.filter((result) => result !== "ok" && result !== "skipped")).toEqual([]);
    expect([bridge.transfers, woovi.callsOf("create")]).toEqual([[], []]);
  });
});

test("no directory's owner is cached when Woovi, which pays by key, settles", async () => {
  const provider = providerOf({ ...bridge.env, ...woovi.env, BALDE_DIRECTORY: "bridge", BALDE_SETTLEMENT: "woovi" });
  expect(await provider.lookUp(question())).toMatchObject({ outcome: "FOUND", maxAgeSeconds: 0 });
});

test("the check says what is wrong", async () => {
  const wrongToken = await checkProvider({}, settingsOf({ ...bridge.env, BALDE_PROVIDER_TOKEN: "wrong" }));
  expect(wrongToken).toContainEqual(expect.objectContaining({ result: "failed", detail: "the reply has status 401" }));

  const env = { ...bridge.env, ...dict.env, BALDE_DICT_SIGNING_CERTS_FILE: dict.certificates.stranger.certFile };
  expect((await checkProvider({}, settingsOf(env)))[0]).toMatchObject({
    result: "failed",
    detail: expect.stringContaining("BALDE_DICT_SIGNING_CERTS_FILE"),
  });
  await expect(checkProvider({ key: "nonsense" }, settingsOf({}))).rejects.toThrow("--key");
});

test("the check spends no real payer's tokens unless an account is named", async () => {
  const before = dict.lookups.length;
  await checkProvider({ key: "ana@example.com" }, settingsOf({ ...bridge.env, ...dict.env }));
  expect(dict.lookups).toHaveLength(before);
});
