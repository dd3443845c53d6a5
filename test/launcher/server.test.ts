import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { prisma } from "@/lib/platform/database";
import { startBridge } from "../support/bridge";
import { startTestCluster } from "../support/cluster";
import { startInstance } from "../support/instance";
import { type Account, createAccount, payment, readiness, request } from "./support";

const BALDE_METRICS_TOKEN = "a-token-for-the-metrics-0123456789";
const bridge = await startBridge();
afterAll(() => bridge.close());

async function scrape({ url }, token = BALDE_METRICS_TOKEN) {
  const response = await fetch(`${url}/api/metrics`, { headers: { authorization: `Bearer ${token}` } });
  return { status: response.status, text: await response.text() };
}

describe("a running instance", () => {
  let instance: Awaited<ReturnType<typeof startInstance>>;
  let account: Account;
  beforeAll(async () => {
    instance = await startInstance({ ...bridge.env, BALDE_METRICS_TOKEN, BALDE_LOG_LEVEL: "debug" });
    account = await createAccount(instance);
    return instance.stop;
  });

  test.each([
    ["/pix/key/100%", 400, "invalid_pix_key"],
    ["/pix/key/%E0%A4%A", 400, "invalid_pix_key"],
    ["//pix/usage", 404, "not_found"],
    ["/%zz", 404, "not_found"],
  ])("answers the broken path %s in JSON", async (path, status, errorCode) => {
    expect(await account.ask(instance, path)).toMatchObject({ status, body: { errorCode } });
  });

  test("never turns a key with two slashes into another key", async () => {
    const { body } = await account.ask(instance, "/pix/key/a//b@example.com");
    expect(body.key).toBe("a//b@example.com");
  });

  test("logs each request under the id that its client was given, and nothing of the key", async () => {
    await account.ask(instance, "/pix/key/joana.prado@example.com%zz");
    await request(instance, account.secret, "/v1/joana.prado@example.com");
    await fetch(`${instance.url}/balde/joana.prado%zz`);
    const { headers, body } = await account.ask(instance, "/pix/key/joana.prado@example.com");

    await expect.poll(() => instance.output()).toContain(headers.get("request-id"));
    const line = instance
      .output()
      .split("\n")
      .find((text) => text.includes(headers.get("request-id")));
    expect(JSON.parse(line)).toMatchObject({ level: "info", method: "GET", status: 200 });
    for (const personal of ["joana.prado", body.ownerName, account.secret]) {
      expect(instance.output()).not.toContain(personal);
    }
  });

  test("shows its metrics only to the bearer of their token", async () => {
    expect((await scrape(instance, account.secret)).status).toBe(401);
    expect((await fetch(`${instance.url}/api/metrics`)).status).toBe(401);
  });

  test("counts decisions, trips and the work in its queues", async () => {
    const scanner = await createAccount(instance);
    await scanner.ask(instance, "/pix/out", payment("paid@example.com", 1));
    const release = bridge.holdTransfers();
    onTestFinished(release);
    await scanner.ask(instance, "/pix/out/async", payment("held@example.com", 1));
    await expect.poll(() => bridge.transfersOf("held@example.com")).toHaveLength(1);
    const statuses = [];
    for (let n = 0; n < 6; n++) statuses.push((await scanner.ask(instance, `/pix/key/missing${n}@example.com`)).status);
    expect(statuses).toEqual([404, 404, 404, 404, 404, 429]);

    const { text } = await scrape(instance);
    expect(text.split("\n")).toEqual(
      expect.arrayContaining([
        'balde_trips_total{origin="EXPLICIT",outcome="NOT_FOUND"} 5',
        'balde_decisions_total{decision="refused",rule="payerBucket"} 1',
        'balde_payments_total{status="COMPLETED"} 1',
        'balde_queue_depth{queue="transfers"} 1',
        "balde_institution_bucket_capacity 5000",
        "balde_database_up 1",
      ]),
    );
    for (const file of ["deploy/alerts.yaml", "docs/monitoring.md"]) {
      for (const name of readFileSync(file, "utf8").match(/balde_\w+/g)) expect(text, file).toContain(name);
    }
  });
});

test("a reader of the log that stalls does not stall the gateway", async () => {
  const instance = await startInstance({ BALDE_LOG_LEVEL: "info" });
  instance.child.stdout.pause();
  // Several times what a pipe holds.
  const requests = 3000;
  for (let sent = 0; sent < requests; sent += 100) {
    await Promise.all(Array.from({ length: 100 }, () => request(instance, "", "/v1/webhooks")));
  }
  instance.child.stdout.resume();
  await expect.poll(() => instance.output().match(/"status":401/g)?.length).toBe(requests);
  await instance.stop();
});

test("SIGTERM finishes the trips and transfers in flight, even for a client that has gone", async () => {
  const instance = await startInstance({ ...bridge.env, BALDE_PROVIDER_TIMEOUT_MS: "120000" });
  const account = await createAccount(instance);
  const release = bridge.holdLookups();
  onTestFinished(release);
  const leaving = new AbortController();
  const lookup = account.ask(instance, "/pix/key/waits@example.com");
  const paying = account.ask(instance, "/pix/out", payment("pays@example.com", 10));
  const abandoned = account.ask(instance, "/pix/key/leaves@example.com", { signal: leaving.signal });
  // An escaped id goes through Next's router.
  const routedPath = `/v1/accounts/${account.id.replace("_", "%5F")}/pix/key/routed@example.com`;
  const routed = request(instance, account.secret, routedPath, { signal: leaving.signal });
  await expect.poll(() => bridge.lookupsOf(account.id)).toHaveLength(4);
  leaving.abort();
  await Promise.all([abandoned, routed].map((cut) => expect(cut).rejects.toThrow()));

  const stopped = instance.stop();
  await expect.poll(() => readiness(instance).catch(() => "refused")).toBe("refused");
  release();

  expect((await lookup).status).toBe(200);
  expect((await paying).body.status).toBe("COMPLETED");
  expect(await stopped).toEqual({ code: 0, output: expect.not.stringContaining("work in progress") });
  const recorded = await prisma().lookup.findMany({ where: { accountId: account.id } });
  expect(recorded.map(({ outcome }) => outcome)).toEqual(["FOUND", "FOUND", "FOUND", "FOUND"]);
});

test("requests that their clients cut short do not hold up a stop", async () => {
  const instance = await startInstance({ BALDE_PROVIDER_TIMEOUT_MS: "10000" });
  const script = (await (await fetch(`${instance.url}/login`)).text()).match(/\/_next\/static\/[^"]+\.js/)[0];
  const { hostname, port } = new URL(instance.url);
  for (const path of ["/login", "/docs", script, "/v1/webhooks"]) {
    for (let afterMs = 0; afterMs < 20; afterMs += 1) {
      const socket = connect(Number(port), hostname).on("error", () => {});
      socket.write(`GET ${path} HTTP/1.1\r\nHost: ${hostname}\r\n\r\n`.repeat(1 + (afterMs % 2)));
      await sleep(afterMs);
      socket.destroy();
    }
  }
  expect(await instance.stop()).toEqual({ code: 0, output: expect.not.stringContaining("work in progress") });
});

test("without its database an instance is live but not ready, and is ready again when it returns", async () => {
  const cluster = await startTestCluster();
  onTestFinished(cluster.remove);
  const instance = await startInstance({ DATABASE_URL: await cluster.createDatabase(), BALDE_METRICS_TOKEN });
  onTestFinished(instance.stop);

  await cluster.crash();
  expect(await readiness(instance)).toBe(503);
  expect((await fetch(`${instance.url}/api/health/live`)).status).toBe(200);
  expect((await scrape(instance)).text).toContain("balde_database_up 0");

  await cluster.restart();
  await expect.poll(() => readiness(instance)).toBe(200);
});
