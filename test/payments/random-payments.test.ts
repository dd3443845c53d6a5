import { expect, test } from "vitest";
import { startBackgroundWork } from "@/lib/background";
import { backgroundWork, stopBackgroundWork } from "@/lib/background/state";
import { pool } from "@/lib/platform/database";
import { Random } from "@/lib/simulation/random";
import { credit } from "@/test/support/admin";
import { startGateway } from "@/test/support/gateway";
import { tally, times } from "@/test/support/integrator";
import { checkAgainstProvider, checkBalances, countPending } from "./books";
import { RandomPayer } from "./random-payer";

const { bridge, open } = await startGateway({ background: true, settings: { BALDE_PROVIDER_TIMEOUT_MS: "3000" } });

const SEED = Number(process.env.SEED ?? 1);
const ROUNDS = 12;

/** Cuts the gateway's connections, whatever they are doing, and starts its background work afresh. */
async function restart() {
  await pool().query(`
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_xid IS NOT NULL`);
  await stopBackgroundWork();
  backgroundWork().isStarted = false;
  await startBackgroundWork();
}

test(`random payments, failures, lost answers, replays and restarts keep the books: seed ${SEED}`, async () => {
  const random = new Random(SEED);
  const first = await open({ balance: 100_000, bucket: 1e6 });
  const { tenantId, document } = first;
  const accounts = [
    first,
    await open({ tenantId, document, balance: 200, acceptance: "SYNC" }),
    await open({ tenantId, balance: 1e6, bucket: 1e6 }),
  ];
  const luck = random.fork();
  bridge.onLookup(({ key }) => {
    if (luck.chance(0.1)) return luck.pick(["500", "drop", "garbage"]);
    return key.startsWith("missing") ? "NOT_FOUND" : key.startsWith("rejected") ? "REJECTED" : "FOUND";
  });
  const troubles = ["FAILED", { status: "FAILED", technical: true }, "PENDING", "500", "drop", "garbage"] as const;
  const losses = [{ lost: "COMPLETED" }, { lost: "COMPLETED", fault: "500" }, { lost: "FAILED" }] as const;
  bridge.onTransfer(({ attempt }) =>
    attempt < 3 && luck.chance(0.35) ? luck.pick([...troubles, ...losses]) : "COMPLETED",
  );

  const payer = new RandomPayer(random.fork(), accounts);
  const paying = [];
  for (let round = 0; round < ROUNDS; round++) {
    const batch = times(25, () => payer.payOnce());
    paying.push(...batch);
    await Promise.race(batch);
    await checkBalances();
    await credit(random.pick(accounts).accountId, random.integer(1, 20_000));
    if (round % 4 === 1) await restart();
  }
  await Promise.all(paying);
  await expect.poll(() => checkBalances().then(countPending)).toBe(0);

  await checkAgainstProvider(bridge);
  const statuses = tally((await payer.checkNoneLost()).map(({ status }) => status));
  expect(Object.keys(statuses).sort()).toEqual(["COMPLETED", "FAILED", "PARTIAL"]);
  expect(statuses.COMPLETED).toBeGreaterThan(50);
});
