import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Random } from "@/lib/simulation/random";
import { type LookupReply, startBridge, type TransferReply } from "@/test/support/bridge";
import { startTestCluster } from "@/test/support/cluster";
import { startInstance } from "@/test/support/instance";
import { goodKey, type Integrator, times } from "@/test/support/integrator";
import { RECEIVER_ENV, startReceiver } from "@/test/support/receiver";

const PROVIDER_TIMEOUT_MS = 2000;
const GIVE_UP_MS = 60_000;

/** Two instances, a database of their own, a provider and a webhook receiver, and the ways to break each. */
export async function startWorld(random: Random) {
  const cluster = await startTestCluster({ durable: true });
  const [bridge, receiver] = [await startBridge(), await startReceiver()];
  process.env.DATABASE_URL = await cluster.createDatabase();
  const settings = { ...bridge.env, ...RECEIVER_ENV, BALDE_PROVIDER_TIMEOUT_MS: String(PROVIDER_TIMEOUT_MS) };
  const instances = await Promise.all(times(2, () => startInstance(settings)));
  const serving = new Set(instances);
  const outages: { refusalMs: number; recoveryMs: number }[] = [];

  const luck = random.fork();
  let trouble: { lookups?: LookupReply[]; transfers?: TransferReply[]; webhooks?: ("hang" | "drop" | 500)[] } = {};
  const pause = () => sleep(luck.magnitude(1, 100));
  bridge.onLookup(async ({ key }) => {
    await pause();
    if (trouble.lookups) return luck.pick(trouble.lookups);
    return key.startsWith("missing") ? "NOT_FOUND" : key.startsWith("rejected") ? "REJECTED" : "FOUND";
  });
  bridge.onTransfer(async () => {
    await pause();
    return trouble.transfers ? luck.pick(trouble.transfers) : luck.chance(0.05) ? "FAILED" : "COMPLETED";
  });
  // An event is refused once at most, since its later retries are minutes away.
  const refusedEvents = new Set<string>();
  receiver.answer = ({ id }) => {
    if (!trouble.webhooks || refusedEvents.has(id)) return 200;
    refusedEvents.add(id);
    return luck.pick(trouble.webhooks);
  };

  const aWhile = () => sleep(random.integer(300, 1500));
  const during = (kind: typeof trouble) => async () => {
    trouble = kind;
    await aWhile();
    trouble = {};
  };

  async function killInstance() {
    const index = random.integer(0, 1);
    serving.delete(instances[index]);
    await instances[index].kill();
    instances[index] = await startInstance(settings);
    serving.add(instances[index]);
  }

  async function timed(work: (client: Integrator) => Promise<void>, witness: Integrator) {
    const startedAt = performance.now();
    await Promise.all(instances.map(({ url }) => work(witness.at(url))));
    return performance.now() - startedAt;
  }

  async function crashDatabase(witness: Integrator) {
    await cluster.crash();
    const key = goodKey();
    const refusalMs = await timed(async (client) => {
      for (const { status, body } of await Promise.all([client.lookUp(key), client.pay(key)])) {
        assert.deepEqual([status, body.errorCode], [503, "service_unavailable"]);
      }
    }, witness);
    await aWhile();
    await cluster.restart();
    const giveUpAt = performance.now() + GIVE_UP_MS;
    const recoveryMs = await timed(async (client) => {
      while ((await client.lookUp(goodKey())).status !== 200) {
        assert.ok(performance.now() < giveUpAt, "service comes back");
        await sleep(20);
      }
    }, witness);
    assert.deepEqual(bridge.lookupsOf(key), [], "without the database no trip is made");
    outages.push({ refusalMs, recoveryMs });
  }

  const unanswered = ["500", "garbage", { httpStatus: 200, body: '{"status":"DONE","outcome":"MAYBE"}' }] as const;
  const lost = [{ lost: "COMPLETED" }, { lost: "COMPLETED", fault: "hang" }, { lost: "FAILED" }, "drop"] as const;

  const url = () => luck.pick([...serving]).url;

  return {
    bridge,
    receiver,
    outages,
    /** Of either instance that is up. */
    url,
    connect: (account: Integrator) => account.at(url()),
    /** Each resolves once its fault is over. `witness` is an account that no limit refuses. */
    faults: {
      "instance killed": killInstance,
      "database crashed": crashDatabase,
      "provider hangs": during({ lookups: ["hang"], transfers: ["hang"] }),
      "provider answers garbage": during({ lookups: [...unanswered], transfers: [...unanswered] }),
      "provider loses answers": during({ lookups: ["drop"], transfers: [...lost] }),
      "receiver fails": during({ webhooks: ["hang", "drop", 500] }),
    } as Record<string, (witness: Integrator) => Promise<void>>,
    async close() {
      await Promise.all(instances.map((instance) => instance.kill()));
      await Promise.all([bridge.close(), receiver.close(), cluster.remove()]);
    },
  };
}
