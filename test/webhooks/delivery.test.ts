import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { prisma } from "@/lib/platform/database";
import { gatewaySql } from "@/lib/platform/gateway-pool";
import { addressGuard } from "@/lib/webhooks/address-guard";
import { deleteEndpoint } from "@/lib/webhooks/delete-endpoint";
import { startWebhookDelivery } from "@/lib/webhooks/deliver";
import { LANES } from "@/lib/webhooks/lanes";
import { getEndpoint } from "@/lib/webhooks/list-endpoints";
import { publishEvents } from "@/lib/webhooks/publish";
import { purgeWebhookHistory } from "@/lib/webhooks/purge";
import { resendEvent, resendEvents } from "@/lib/webhooks/resend-events";
import { RETRY_SECONDS } from "@/lib/webhooks/retry-schedule";
import { rotateSecret } from "@/lib/webhooks/rotate-secret";
import { createSender } from "@/lib/webhooks/send";
import { sendTestEvent } from "@/lib/webhooks/send-test-event";
import { updateEndpoint } from "@/lib/webhooks/update-endpoint";
import { verifies } from "@/test/support/receiver";
import { subscriber } from "./subscriber";

const DAY = 86_400_000;
const PAID = "pix.out.completed";
const REFUSED = "policy.violation";

// An endpoint that hangs here hangs for the whole test, so no test can pass by waiting a time-out out.
const startDelivery = () => startWebhookDelivery(createSender(addressGuard(), DAY));
let stop: () => Promise<void>;
beforeAll(() => {
  stop = startDelivery();
});
afterAll(() => stop());

const statuses = async (endpoint) => (await endpoint.stored()).map((event) => event.status);

describe("publishing", () => {
  test("an event arrives signed, as {type, timestamp, data}, with its text intact", async () => {
    const { actor, receiver } = await subscriber();
    const data = { reason: 'São "Paulo" \\ 😀 \u2028', amount: 19.99 };
    await publishEvents(gatewaySql, [{ tenantId: actor.tenantId, type: PAID, at: 1_900_000_000_123, data }]);
    await expect.poll(() => receiver.events()).toHaveLength(1);
    expect(JSON.parse(receiver.events()[0].body)).toEqual({ type: PAID, timestamp: "2030-03-17T17:46:40.123Z", data });
  });

  test("an endpoint gets only its tenant's events, of the types that it chose", async () => {
    const all = await subscriber();
    const choosy = await subscriber({ actor: all.actor, events: [PAID] });
    const stranger = await subscriber();
    await all.publish(REFUSED);
    await all.publish(PAID);
    expect((await all.stored()).map((event) => event.type)).toEqual([PAID, REFUSED]);
    expect((await choosy.stored()).map((event) => event.id)).toEqual([(await all.stored())[0].id]);
    expect(await stranger.stored()).toEqual([]);
  });

  test("an event is lost with its transaction", async () => {
    const endpoint = await subscriber();
    const failing = prisma().$transaction(async (database) => {
      await endpoint.publish(PAID, { database });
      throw new Error("rolled back");
    });
    await expect(failing).rejects.toThrow("rolled back");
    expect(await endpoint.stored()).toEqual([]);
  });

  test("a publisher waits neither for another publisher nor for a change of the endpoint", async () => {
    const endpoint = await subscriber();
    await prisma().$transaction(async (database) => {
      await database.$executeRaw`SELECT FROM webhook_endpoints WHERE id = ${endpoint.id} FOR UPDATE`;
      await endpoint.publish(PAID, { database });
      await endpoint.publish(PAID);
    });
    expect(await endpoint.stored()).toHaveLength(2);
  });
});

describe("taking turns", () => {
  test("a payment event passes a flood of refusals that its own endpoint hangs on", async () => {
    const endpoint = await subscriber();
    endpoint.receiver.answer = ({ type }) => (type === REFUSED ? "hang" : 200);
    await endpoint.publish(REFUSED, { count: 20_000 });
    await expect.poll(() => endpoint.receiver.requests).toHaveLength(LANES.refusals.width);
    await endpoint.publish(PAID);
    await endpoint.publish("enforcement.applied");
    await expect.poll(() => endpoint.receiver.events()).toHaveLength(2);
    expect(endpoint.receiver.requests).toHaveLength(LANES.refusals.width + 2);
  });

  test("endpoints that hang delay no other, not even one of the same tenant", async () => {
    const [healthy, stranger] = [await subscriber(), await subscriber()];
    const hanging = await Promise.all(Array.from({ length: 8 }, () => subscriber({ actor: healthy.actor })));
    for (const { receiver } of hanging) receiver.answer = () => "hang";
    await healthy.publish(PAID, { count: 200 });
    await stranger.publish(PAID, { count: 200 });
    await expect.poll(() => healthy.receiver.events()).toHaveLength(200);
    await expect.poll(() => stranger.receiver.events()).toHaveLength(200);
  });

  test("two instances share a backlog and send each event once", async () => {
    onTestFinished(startDelivery());
    const endpoint = await subscriber();
    await endpoint.publish(PAID, { count: 2000 });
    await expect.poll(() => endpoint.stored({ status: "PENDING" })).toEqual([]);
    expect(endpoint.receiver.events()).toHaveLength(2000);
    expect(endpoint.receiver.requests).toHaveLength(2000);
  });

  test("an answer that takes longer than a lease is waited for, not asked again", async () => {
    const { id, receiver, publish } = await subscriber();
    receiver.answer = () => "hang";
    await publish(PAID);
    await expect.poll(() => receiver.requests).toHaveLength(1);
    const leaseEnd = async () => Number((await prisma().webhookEvent.findFirst({ where: { endpointId: id } })).dueAt);
    const firstEnd = await leaseEnd();
    await expect.poll(leaseEnd).toBeGreaterThan(firstEnd + 5000);
    expect(receiver.requests).toHaveLength(1);
  });
});

describe("failures", () => {
  test("a failed event is retried after five seconds with the same id and body, and both attempts are logged", async () => {
    const endpoint = await subscriber();
    const { receiver, actor, id } = endpoint;
    receiver.answer = () => (receiver.requests.length === 1 ? { status: 503, body: "busy" } : 204);
    await endpoint.publish(PAID);
    await expect.poll(() => endpoint.stored()).toMatchObject([{ status: "DELIVERED", attemptCount: 2 }]);
    const [first, second] = receiver.requests;
    expect(second).toMatchObject({ id: first.id, body: first.body });
    expect(second.receivedAt - first.receivedAt).toBeGreaterThan(4900);
    expect(await endpoint.attempts()).toMatchObject([
      { eventId: first.id, delivered: true, statusCode: 204 },
      { eventId: first.id, delivered: false, statusCode: 503, response: "busy", durationMs: expect.any(Number) },
    ]);
    expect((await getEndpoint(actor, id)).failingSince).toBeNull();
  });

  test("410 disables an endpoint, which keeps its events and gets them all once enabled", async () => {
    const endpoint = await subscriber();
    const { receiver, actor, id } = endpoint;
    const witness = await subscriber({ actor });
    receiver.answer = () => 410;
    await endpoint.publish(PAID);
    await expect.poll(() => getEndpoint(actor, id)).toMatchObject({ enabled: false, disabledReason: "GONE" });
    await endpoint.publish(PAID, { count: 2 });
    await expect.poll(() => statuses(witness)).toEqual(Array(3).fill("DELIVERED"));
    expect(receiver.requests).toHaveLength(1);
    await expect(sendTestEvent(actor, id)).rejects.toMatchObject({ code: "conflict" });

    receiver.answer = () => 200;
    await updateEndpoint(actor, id, { enabled: true });
    await expect.poll(() => receiver.events()).toHaveLength(3);
  });

  test.each([
    [2.9, null],
    [3.1, "FAILING"],
  ])("after failing for %s days, an endpoint's reason to be disabled is %s", async (days, disabledReason) => {
    const { receiver, actor, id, publish, attempts } = await subscriber();
    receiver.answer = () => 500;
    await prisma().webhookEndpoint.update({ where: { id }, data: { failingSince: new Date(Date.now() - days * DAY) } });
    await publish(PAID);
    await expect.poll(attempts).not.toEqual([]);
    expect(await getEndpoint(actor, id)).toMatchObject({ disabledReason });
  });

  test("an event that used up its retries is kept as failed, and can be sent again", async () => {
    const endpoint = await subscriber();
    const { receiver, actor, id } = endpoint;
    receiver.answer = () => 500;
    await prisma().$transaction(async (database) => {
      await endpoint.publish(PAID, { database });
      await database.webhookEvent.updateMany({
        where: { endpointId: id },
        data: { failureCount: RETRY_SECONDS.length },
      });
    });
    await expect.poll(() => endpoint.stored()).toMatchObject([{ status: "FAILED", nextAttemptAt: null }]);
    receiver.answer = () => 200;
    await resendEvent(actor, id, receiver.requests[0].id);
    await expect.poll(() => statuses(endpoint)).toEqual(["DELIVERED"]);
  });
});

describe("self-service", () => {
  test("sending again takes the events since a time, delivered ones only if asked", async () => {
    const endpoint = await subscriber();
    const since = new Date(Date.now() - DAY);
    await endpoint.publish(PAID, { at: since.getTime() - 1 });
    await endpoint.publish(PAID, { at: since.getTime(), count: 2 });
    await expect.poll(() => statuses(endpoint)).toEqual(Array(3).fill("DELIVERED"));
    expect(await resendEvents(endpoint.actor, endpoint.id, { since, onlyUndelivered: true })).toEqual({ count: 0 });
    expect(await resendEvents(endpoint.actor, endpoint.id, { since, onlyUndelivered: false })).toEqual({ count: 2 });
    await expect.poll(async () => (await endpoint.stored()).map((event) => event.attemptCount)).toEqual([2, 2, 1]);
  });

  test("a rotated secret verifies during the overlap, and not after", async () => {
    const { receiver, actor, id } = await subscriber({ events: [PAID] });
    const secrets = [receiver.secret];
    async function rotateAndTest(overlapSeconds) {
      secrets.push((await rotateSecret(actor, id, { overlapSeconds })).secret);
      await sendTestEvent(actor, id);
      await expect.poll(() => receiver.requests).toHaveLength(secrets.length - 1);
      return secrets.map((secret) => verifies(secret, receiver.requests.at(-1)));
    }
    expect(await rotateAndTest(3600)).toEqual([true, true]);
    expect(await rotateAndTest(0)).toEqual([false, false, true]);
    expect(JSON.stringify(await prisma().webhookEndpoint.findMany())).not.toContain(secrets[2].slice(6));
  });
});

describe("retention", () => {
  test("old attempts and delivered events go; an undelivered payment event stays", async () => {
    const endpoint = await subscriber();
    const at = Date.now() - 31 * DAY;
    await endpoint.publish("pix.out.failed", { at });
    await endpoint.publish("policy.changed");
    await expect.poll(() => endpoint.attempts()).toHaveLength(2);
    await updateEndpoint(endpoint.actor, endpoint.id, { enabled: false });
    await endpoint.publish(PAID, { at });
    await endpoint.publish(REFUSED, { at, count: 6000 });
    await prisma().webhookAttempt.updateMany({ where: { eventType: "pix.out.failed" }, data: { at: new Date(at) } });
    await purgeWebhookHistory();
    expect((await endpoint.stored()).map((event) => event.type)).toEqual(["policy.changed", PAID]);
    expect(await endpoint.attempts()).toMatchObject([{ eventType: "policy.changed" }]);
  });

  test("a deleted endpoint gets nothing more, and in the end leaves nothing", async () => {
    const { actor, id, publish, attempts } = await subscriber();
    const events = () => prisma().webhookEvent.count({ where: { endpointId: id } });
    await publish(PAID);
    await expect.poll(attempts).toHaveLength(1);
    await deleteEndpoint(actor, id);
    await publish(PAID);
    expect(await events()).toBe(1);
    await prisma().webhookEndpoint.update({ where: { id }, data: { disabledAt: new Date(Date.now() - DAY) } });
    await purgeWebhookHistory();
    expect([await events(), await prisma().webhookEndpoint.count({ where: { id } })]).toEqual([0, 0]);
  });
});
