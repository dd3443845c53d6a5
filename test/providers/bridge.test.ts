import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { log } from "@/lib/platform/log";
import { found, startBridge } from "../support/bridge";
import { newTransferId, order, providerOf, question, SHORT_TIMEOUT_MS } from "./questions";

const bridge = await startBridge({ token: "t0ken" });
const provider = providerOf(bridge.env);
beforeEach(() => bridge.reset());
afterAll(() => bridge.close());

const raw = (body, httpStatus = 200) => ({ httpStatus, body: JSON.stringify(body) });
const FOUND = found({ key: "ana@example.com" });

test("the question and the order arrive as they were given, with the token", async () => {
  const [asked, id, sent] = [
    question(),
    newTransferId(),
    order({ recipient: { any: ["json", 1] }, description: "Pão" }),
  ];
  expect(await provider.lookUp(asked)).toEqual(FOUND);
  expect(await provider.transfer(id, sent)).toEqual({ status: "COMPLETED" });
  expect(bridge.lookups).toEqual([{ ...asked, receivedAt: expect.any(Number) }]);
  expect(bridge.transfers).toEqual([{ ...sent, id, attempt: 1, receivedAt: expect.any(Number) }]);
});

test("connections are kept alive", async () => {
  const before = bridge.connections;
  for (let trip = 0; trip < 30; trip++) await provider.lookUp(question());
  expect(bridge.connections - before).toBeLessThanOrEqual(3);
});

test.each([
  ["a 201", raw(FOUND, 201)],
  ["a 404 that says NOT_FOUND", raw({ outcome: "NOT_FOUND" }, 404)],
  ["a redirect", raw(FOUND, 307)],
  ["a page", "garbage"],
  ["an unknown outcome", raw({ outcome: "MAYBE" })],
  ["null", raw(null)],
  ["a found key with no owner", raw({ ...FOUND, owner: undefined })],
  ["an owner's document of another length", raw({ ...FOUND, owner: { ...FOUND.owner, document: "123" } })],
  ["a negative cache age", raw({ ...FOUND, maxAgeSeconds: -1 })],
  ["a huge reply", raw({ ...FOUND, recipient: "x".repeat(300_000) })],
])("%s is an ERROR after one trip", async (_what, reply) => {
  bridge.onLookup(reply);
  expect(await provider.lookUp(question())).toEqual({ outcome: "ERROR" });
  expect(bridge.lookups).toHaveLength(1);
});

test.each([
  ["a 400 that says FAILED", raw({ status: "FAILED" }, 400)],
  ["a 202", raw({ status: "COMPLETED" }, 202)],
  ["an unknown status", raw({ status: "REVERSED" })],
  ["a 500", "500"],
  ["a cut connection", "drop"],
  ["silence", "hang"],
])("%s leaves a transfer unknown", async (_what, reply) => {
  bridge.onTransfer(reply);
  const asker = reply === "hang" ? providerOf(bridge.env, SHORT_TIMEOUT_MS) : provider;
  expect(await asker.transfer(newTransferId(), order())).toEqual({ status: "UNKNOWN" });
});

test("nulls, extra fields and a punctuated document are understood", async () => {
  const owner = { ...FOUND.owner, tradeName: null, document: "529.982.247-25", age: 40 };
  bridge.onLookup(raw({ ...FOUND, owner, maxAgeSeconds: null, endToEndId: null, trace: "x" }));
  expect(await provider.lookUp(question())).toEqual(FOUND);
});

test("the provider's own end-to-end id, cache age and pause are passed on", async () => {
  const own = { endToEndId: "E00000208202601011200abcdefghijk", maxAgeSeconds: 0 };
  bridge.onLookup([
    { ...FOUND, ...own },
    { outcome: "RATE_LIMITED", retryAfterSeconds: 7 },
  ]);
  expect(await provider.lookUp(question())).toMatchObject(own);
  expect(await provider.lookUp(question())).toEqual({ outcome: "RATE_LIMITED", retryAfterSeconds: 7 });
});

test("a failure's reason is made storable", async () => {
  bridge.onTransfer({ status: "FAILED", reason: `a\0b\ud800${"c".repeat(999)}`, technical: true });
  const reason = `a b\ufffd${"c".repeat(296)}`;
  expect(await provider.transfer(newTransferId(), order())).toEqual({ status: "FAILED", reason, technical: true });
});

test("the log of a failure holds neither the key nor the reply", async () => {
  const warn = vi.spyOn(log, "warn");
  bridge.onLookup([{ httpStatus: 200, body: "secret@example.com" }, raw({ outcome: "secret@example.com" }), "drop"]);
  for (let trip = 0; trip < 3; trip++) await provider.lookUp(question("secret@example.com"));
  expect(warn).toHaveBeenCalledTimes(3);
  expect(JSON.stringify(warn.mock.calls)).not.toContain("secret");
});
