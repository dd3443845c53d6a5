import { createServer } from "node:http";
import ipaddr from "ipaddr.js";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "@/test/support/loopback";
import { startReceiver } from "@/test/support/receiver";
import { createSender, MAX_RESPONSE_BYTES } from "./send";

// Every name leads to this test's own receiver.
async function setUp({ allowed = ["127.0.0.1/32"], timeoutMs = 60_000 } = {}) {
  const receiver = await startReceiver();
  const guard = { allowed: allowed.map((range) => ipaddr.parseCIDR(range)), resolve: async () => ["127.0.0.1"] };
  const sender = createSender(guard, timeoutMs);
  onTestFinished(() => sender.close().then(receiver.close));
  const byName = receiver.url.replace("127.0.0.1", "hooks.example");
  return { receiver, byName, send: (url = receiver.url) => sender.send(url, {}, "{}") };
}

test("an address that is not allowed is never connected to, by name or as a literal", async () => {
  const { receiver, byName, send } = await setUp({ allowed: [] });
  const literals = ["127.0.0.1", "[::ffff:127.0.0.1]"].map((host) => receiver.url.replace("127.0.0.1", host));
  for (const url of [byName, ...literals].flatMap((url) => [url, url.replace("http:", "https:")])) {
    expect(await send(url), url).toMatchObject({ statusCode: null, error: "address_refused" });
  }
  expect(receiver.requests).toEqual([]);
});

test("an allowed address is reached through the guard's own look-up", async () => {
  const { byName, send } = await setUp();
  expect(await send(byName)).toMatchObject({ statusCode: 200, error: null });
});

test("a redirect is a failed answer, not followed", async () => {
  const { receiver, send } = await setUp();
  receiver.answer = () => ({ status: 307, headers: { location: receiver.url } });
  expect(await send()).toMatchObject({ statusCode: 307 });
  expect(receiver.requests).toHaveLength(1);
});

test("only the start of an answer is kept, as text that the database can hold", async () => {
  const { receiver, send } = await setUp();
  receiver.answer = () => ({ status: 500, body: `\0${"x".repeat(5_000_000)}` });
  expect((await send()).response).toBe(`\uFFFD${"x".repeat(MAX_RESPONSE_BYTES - 1)}`);
});

test("each way of getting no answer has its name", async () => {
  const { receiver, send } = await setUp();
  receiver.answer = () => "drop";
  expect((await send()).error).toBe("connection_failed");
  expect((await send(receiver.url.replace("http:", "https:"))).error).toBe("tls_failed");
  const impatient = await setUp({ timeoutMs: 100 });
  impatient.receiver.answer = () => "hang";
  expect((await impatient.send()).error).toBe("timeout");
});

test("a 200 whose body never ends still counts, and ends at the deadline", async () => {
  const { send } = await setUp({ timeoutMs: 3000 });
  const server = await listen(createServer((_, response) => response.writeHead(200).write("so far")));
  onTestFinished(server.close);
  expect(await send(server.url)).toMatchObject({ statusCode: 200, response: "so far" });
});
