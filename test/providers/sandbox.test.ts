import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDocument } from "@/lib/pix/document";
import { KEY_TYPES, parseKey } from "@/lib/pix/key";
import { prisma } from "@/lib/platform/database";
import {
  foundKey,
  missingKey,
  SANDBOX_AMOUNTS_CENTS,
  SANDBOX_BLOCK_SECONDS,
  SANDBOX_KEYS,
} from "@/lib/providers/sandbox/catalogue";
import { newTransferId, order, providerOf, question, SHORT_TIMEOUT_MS } from "./questions";

const [one, another] = [providerOf({}), providerOf({})];
const numberedKeys = [fc.constantFrom(...KEY_TYPES), fc.nat()];

test("a key has the same valid owner on every instance", async () => {
  const property = fc.asyncProperty(...numberedKeys, async (type, n) => {
    const key = foundKey(type, n);
    expect(parseKey(key)).toEqual({ type, key });
    const answer = await one.lookUp(question(key));
    expect(await another.lookUp(question(key))).toEqual(answer);
    expect(parseDocument(answer.owner.document)?.type).toBe(answer.owner.type === "LEGAL_PERSON" ? "CNPJ" : "CPF");
    if (type === "CPF" || type === "CNPJ") expect(answer.owner.document).toBe(key);
  });
  await fc.assert(property, { seed: 1 });
});

test("the missing keys of every type are well formed, distinct and missing", async () => {
  const property = fc.asyncProperty(...numberedKeys, async (type, n) => {
    const key = missingKey(type, n);
    expect(parseKey(key)).toEqual({ type, key });
    expect(key).not.toBe(missingKey(type, n + 1));
    expect(await one.lookUp(question(key))).toEqual({ outcome: "NOT_FOUND" });
  });
  await fc.assert(property, { seed: 2 });
});

test("the slow key is found late, and the uncacheable one says so", async () => {
  expect(await providerOf({}, SHORT_TIMEOUT_MS).lookUp(question(SANDBOX_KEYS.slow))).toEqual({ outcome: "ERROR" });
  expect(await one.lookUp(question(SANDBOX_KEYS.slow))).toMatchObject({ outcome: "FOUND" });
  expect(await one.lookUp(question(SANDBOX_KEYS.uncacheable))).toMatchObject({ maxAgeSeconds: 0 });
});

test("a block holds for one account on every instance, is not extended, and lifts on time", async () => {
  const freezeAt = (seconds) => prisma().settings.updateMany({ data: { frozenAt: new Date(2e12 + seconds * 1000) } });
  const outcome = async (instance, key = SANDBOX_KEYS.found, accountId = "acc_blocked") =>
    (await instance.lookUp(question(key, { accountId }))).outcome;

  await freezeAt(0);
  expect([await outcome(one, SANDBOX_KEYS.blocked), await outcome(one)]).toEqual(["BLOCKED", "BLOCKED"]);
  await expect.poll(() => outcome(another)).toBe("BLOCKED");
  expect(await outcome(one, SANDBOX_KEYS.found, "acc_free")).toBe("FOUND");
  await freezeAt(SANDBOX_BLOCK_SECONDS - 1);
  expect(await outcome(one, SANDBOX_KEYS.blocked)).toBe("BLOCKED");
  await freezeAt(SANDBOX_BLOCK_SECONDS);
  expect([await outcome(one), await outcome(another)]).toEqual(["FOUND", "FOUND"]);
});

test.each([
  ["pending", "COMPLETED"],
  ["pendingThenFailed", "FAILED"],
])("the %s amount is pending on every instance, then %s", async (amount, status) => {
  const [id, sent] = [newTransferId(), order({ amountCents: SANDBOX_AMOUNTS_CENTS[amount] })];
  expect(await one.transfer(id, sent)).toEqual({ status: "PENDING" });
  await prisma().sandboxTransfer.update({ where: { id }, data: { seenAt: new Date(Date.now() + 600_000) } });
  expect(await another.transfer(id, sent)).toEqual({ status: "PENDING" });
  await prisma().sandboxTransfer.update({ where: { id }, data: { seenAt: new Date(0) } });
  expect(await another.transfer(id, sent)).toMatchObject({ status });
});

test("only the technical failure is marked as one", async () => {
  const send = (amountCents) => one.transfer(newTransferId(), order({ amountCents }));
  expect(await send(SANDBOX_AMOUNTS_CENTS.technicalFailure)).toMatchObject({ status: "FAILED", technical: true });
  expect(await send(SANDBOX_AMOUNTS_CENTS.failed)).not.toHaveProperty("technical");
});
