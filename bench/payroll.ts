import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { closeDatabase } from "@/lib/platform/database";
import { runPayroll } from "@/test/payments/payroll";
import { startBridge } from "@/test/support/bridge";
import { startTestCluster } from "@/test/support/cluster";
import { startInstance } from "@/test/support/instance";
import { RECEIVER_ENV, startReceiver } from "@/test/support/receiver";
import { TEST_SETTINGS } from "@/test/support/settings";

const OUTSIDER_GOAL_MS = 2000;

const { values } = parseArgs({ options: { payments: { type: "string", default: "2000" } } });
const payments = Number(values.payments);
assert.ok(Number.isInteger(payments) && payments >= 50, "--payments must be a whole number, 50 or more");
const capacity = Math.max(1000, Math.ceil(payments / 2));
const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

const [cluster, bridge, receiver] = await Promise.all([
  startTestCluster({ durable: true }),
  startBridge(),
  startReceiver(),
]);
try {
  Object.assign(process.env, TEST_SETTINGS, { DATABASE_URL: await cluster.createDatabase() });
  const instance = await startInstance({ ...bridge.env, ...RECEIVER_ENV });
  const payroll = runPayroll({ url: instance.url, bridge, receiver, payments, capacity });
  const { acceptedMs, totalMs, outsiderMs, overtaken } = await payroll.finally(instance.stop);
  console.log(`${payments} payments on a bucket of ${capacity}: every good one was paid once.`);
  console.log(`All accepted in ${seconds(acceptedMs)}; the last webhook arrived at ${seconds(totalMs)}.`);
  console.log(`Another tenant's payment took ${seconds(outsiderMs)}, ahead of ${overtaken} of them.`);
  assert.ok(outsiderMs <= OUTSIDER_GOAL_MS, "another tenant's payment ends within 2 s");
} finally {
  await Promise.all([closeDatabase(), bridge.close(), receiver.close()]);
  await cluster.remove();
}
