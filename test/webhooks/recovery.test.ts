import { afterAll, expect, onTestFinished, test } from "vitest";
import { closeDatabase, prisma } from "@/lib/platform/database";
import { startWebhookDelivery } from "@/lib/webhooks/deliver";
import { startTestCluster } from "@/test/support/cluster";
import { startInstance } from "@/test/support/instance";
import { RECEIVER_ENV } from "@/test/support/receiver";
import { subscriber } from "./subscriber";

const cluster = await startTestCluster({ durable: true });
process.env.DATABASE_URL = await cluster.createDatabase();
afterAll(() => closeDatabase().then(cluster.remove));

test("a killed instance's open requests are due again within five seconds, for any instance", async () => {
  const instance = await startInstance(RECEIVER_ENV);
  onTestFinished(instance.kill);
  const { receiver, publish } = await subscriber();
  receiver.answer = () => "hang";
  await publish("pix.out.completed", { count: 10 });
  await expect.poll(() => receiver.requests).toHaveLength(10);
  await instance.kill();
  expect(await prisma().webhookEvent.count({ where: { dueAt: { lt: new Date(Date.now() + 5000) } } })).toBe(10);

  receiver.answer = () => 200;
  onTestFinished(startWebhookDelivery());
  await expect.poll(() => receiver.events()).toHaveLength(10);
});

test("answers that arrive while the database is down are recorded once it is back, and delivery goes on", async () => {
  onTestFinished(startWebhookDelivery());
  const { receiver, publish, stored, attempts } = await subscriber();
  let answer: (status: number) => void;
  const answered = new Promise<number>((resolve) => {
    answer = resolve;
  });
  receiver.answer = () => answered;
  await publish("policy.violation", { count: 100 });
  await expect.poll(() => receiver.requests).not.toEqual([]);
  await cluster.crash();
  answer(200);
  await cluster.restart();
  await expect.poll(() => stored({ status: "DELIVERED" })).toHaveLength(100);
  expect(await attempts()).toHaveLength(100);
  expect(receiver.events()).toHaveLength(100);
});
