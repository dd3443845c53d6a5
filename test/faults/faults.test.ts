import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { pool } from "@/lib/platform/database";
import { Random } from "@/lib/simulation/random";
import { checkAgainstProvider, checkBalances, countPending } from "@/test/payments/books";
import { RandomPayer } from "@/test/payments/random-payer";
import { newAccount, newTenant, setBucket } from "@/test/support/admin";
import { goodKey, integrator, missingKey, only, tally, times } from "@/test/support/integrator";
import { checkLogIsComplete, checkNoOvershoot, type Told } from "./check-lookups";
import { startWorld } from "./world";

const FAULTS = Number(process.env.FAULTS ?? 8);
const SEED = Number(process.env.SEED ?? 1);
// The short run shares its machine with other tests, so only the full one is held to the real time limits.
const [REFUSAL_MS, RECOVERY_MS] = FAULTS >= 100 ? [2000, 5000] : [30_000, 30_000];
const SETTLED = { timeout: 180_000, interval: 500 };

/** Each of the first three keeps running into one limit. */
const SEEKERS: { policy: object; bucket: [number, number] }[] = [
  { policy: only({ maxLookupsPerMinute: 25 }), bucket: [1e6, 1e6] },
  { policy: only({ maxNotFoundPer5min: 8 }), bucket: [1e6, 1e6] },
  { policy: only(), bucket: [100, 100] },
  { policy: only(), bucket: [1e6, 1e6] },
];
const OUTCOMES = { 200: "FOUND", 404: "NOT_FOUND", 502: "ERROR" };

const count = async (rows: string) => (await pool().query(`SELECT FROM ${rows}`)).rowCount;

/** Every kind once, and then kills and crashes as often as all the other kinds together. */
function planFaults(random: Random, kinds: string[]) {
  const likely = [...kinds, ...kinds.slice(0, 2)];
  const plan = times(FAULTS, (index) => ({ kind: kinds[index] ?? random.pick(likely), place: random.next() }));
  return plan.sort((a, b) => a.place - b.place).map(({ kind }) => kind);
}

test(
  `through ${FAULTS} faults no limit is overshot, and no trip, payment or event is lost: seed ${SEED}`,
  async () => {
    const random = new Random(SEED);
    const world = await startWorld(random.fork());
    onTestFinished(world.close);
    const { bridge, receiver, connect } = world;

    const tenantId = await newTenant();
    const open = async (options) => integrator(await newAccount({ tenantId, policy: only(), bucket: 1e6, ...options }));
    await setBucket("institution", 1e6, 1e6);
    const witness = await open({ balance: 100 });
    const seekers = await Promise.all(SEEKERS.map(open));
    const payers = await Promise.all(
      ["ASYNC", "ASYNC", "SYNC"].map((acceptance) => open({ acceptance, balance: 1e8 })),
    );
    await receiver.subscribe(world.url(), witness.key);

    const luck = random.fork();
    const payer = new RandomPayer(random.fork(), payers, connect);
    const told: Told[] = [];
    async function lookUpOnce() {
      const { accountId, lookUp } = connect(luck.pick(seekers));
      const key = luck.chance(0.2) ? missingKey() : goodKey();
      const answer = await lookUp(key).catch(() => null);
      if (answer) expect([200, 404, 429, 502, 503]).toContain(answer.status);
      if (OUTCOMES[answer?.status]) told.push({ accountId, key, outcome: OUTCOMES[answer.status] });
    }

    let running = true;
    const keepAt = async (work: () => Promise<void>, pauseMs: number) => {
      while (running) await Promise.all([work(), sleep(luck.integer(0, 2 * pauseMs))]);
    };
    const plan = planFaults(random, Object.keys(world.faults));
    async function breakThings() {
      for (const [index, kind] of plan.entries()) {
        await sleep(random.integer(200, 1000));
        await world.faults[kind](witness);
        await checkBalances();
        if (index % 10 === 9) console.info(`${index + 1} of ${FAULTS} faults`);
      }
    }
    const startedAt = performance.now();
    await Promise.all([
      ...times(10, () => keepAt(lookUpOnce, 250)),
      ...times(10, () => keepAt(() => payer.payOnce(), 500)),
      breakThings().finally(() => (running = false)),
    ]);
    const seconds = Math.round((performance.now() - startedAt) / 1000);

    await expect.poll(countPending, SETTLED).toBe(0);
    await expect.poll(() => count("pending_trips"), SETTLED).toBe(0);
    await expect.poll(() => count("webhook_events WHERE status <> 'DELIVERED'"), SETTLED).toBe(0);
    const lookups = await checkLogIsComplete(bridge, told);
    const refusals = await Promise.all(
      SEEKERS.map(({ policy, bucket }, index) => checkNoOvershoot(connect(seekers[index]), policy, bucket)),
    );
    await checkAgainstProvider(bridge);
    const payments = await payer.checkNoneLost();
    const heard = (prefix: string) => receiver.events(prefix).length;
    expect(heard("pix.out")).toBe(payments.length);
    expect(heard("policy.violation")).toBe(refusals.reduce((sum, refused) => sum + refused));
    expect(heard("")).toBe(await count("webhook_events"));

    const slowest = (name: string) => Math.round(Math.max(...world.outages.map((outage) => outage[name])));
    console.info({
      seconds,
      faults: tally(plan),
      lookups,
      orphanedTrips: await count("lookups WHERE failure = 'ORPHANED'"),
      refusals,
      payments: tally(payments.map(({ status }) => status)),
      transfersAskedAgain: bridge.transfers.filter(({ attempt }) => attempt === 2).length,
      events: heard(""),
      slowestRefusalMs: slowest("refusalMs"),
      slowestRecoveryMs: slowest("recoveryMs"),
    });
    expect(
      Math.min(lookups.FOUND, lookups.ERROR, heard("pix.out.completed"), heard("policy.violation")),
    ).toBeGreaterThan(0);
    expect(slowest("refusalMs")).toBeLessThan(REFUSAL_MS);
    expect(slowest("recoveryMs")).toBeLessThan(RECOVERY_MS);
  },
  900_000 + FAULTS * 30_000,
);
