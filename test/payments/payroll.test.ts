import { expect, onTestFinished, test } from "vitest";
import { startBridge } from "@/test/support/bridge";
import { startInstance } from "@/test/support/instance";
import { RECEIVER_ENV, startReceiver } from "@/test/support/receiver";
import { runPayroll } from "./payroll";

test("a payroll pays every good key once, within its bucket, and another tenant does not wait for it", async () => {
  const [bridge, receiver] = [await startBridge(), await startReceiver()];
  const instance = await startInstance({ ...bridge.env, ...RECEIVER_ENV });
  onTestFinished(async () => void (await Promise.all([instance.kill(), bridge.close(), receiver.close()])));
  const { overtaken } = await runPayroll({ url: instance.url, bridge, receiver, payments: 200, capacity: 200 });
  expect(overtaken).toBeGreaterThan(0);
}, 900_000);
