import { Command } from "commander";
import type { Backtest } from "@/lib/backtest/schemas";
import { ADMIN_TOKEN, newAccount } from "@/test/support/admin";
import { alternate, pace, quantile, spread } from "../gateway/load";
import { createTenant, startStage, uncachedLookups } from "../gateway/stage";
import { fillFleet, type Size } from "./fill";

const LOOKUPS_PER_SECOND = 100;
const LOAD_SECONDS = 10;
const ROUNDS = 3;

const size = new Command("npm run bench:backtest --")
  .option("--accounts <n>", "that share the lookups", Number, 1000)
  .option("--lookups <n>", "over 30 days, with two payments for every three", Number, 1_000_000)
  .parse()
  .opts<Size>();

const stage = await startStage();

/** Returns its seconds. */
async function replayFleet(): Promise<number> {
  const startedAt = performance.now();
  const response = await fetch(`${stage.url}/v1/admin/backtests`, {
    method: "POST",
    headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
    body: JSON.stringify({ level: "fleet", policy: { maxLookupsPerDay: 300 } }),
  });
  const { requests }: Backtest = await response.json();
  if (!(requests >= size.lookups))
    throw new Error(`The backtest answered ${response.status}, with ${requests} requests`);
  return (performance.now() - startedAt) / 1000;
}

function describe(runs: number[][]): string {
  const at = (share: number): number[] => runs.map((run) => quantile(run, share));
  return `p50 ${spread(at(0.5), 1)} ms, p99 ${spread(at(0.99), 1)} ms`;
}

try {
  await fillFleet({ ...size, perTenant: 20 }, await newAccount());
  const seconds = [await replayFleet(), await replayFleet(), await replayFleet()];
  console.log(`${size.lookups} lookups of ${size.accounts} accounts, replayed in ${spread(seconds, 1)} s`);

  const lookups = uncachedLookups(stage.url, await createTenant(20));
  const load = (): Promise<number[]> => pace(lookups, LOAD_SECONDS, LOOKUPS_PER_SECOND);
  const busySeconds: number[] = [];
  async function loadDuringBacktests(): Promise<number[]> {
    let isLoading = true;
    const latencies = load().finally(() => {
      isLoading = false;
    });
    while (isLoading) busySeconds.push(await replayFleet());
    return latencies;
  }
  const { alone, during } = await alternate(ROUNDS, { alone: load, during: loadDuringBacktests });
  console.log(`${LOOKUPS_PER_SECOND} uncached lookups a second, alone: ${describe(alone)}`);
  console.log(`During backtests, which took ${spread(busySeconds, 1)} s: ${describe(during)}`);
} finally {
  await stage.stop();
}
