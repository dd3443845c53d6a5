import { pool } from "@/lib/platform/database";
import { startInstance } from "@/test/support/instance";
import { alternate } from "../gateway/load";
import { residentMegabytes } from "../memory";
import { type Trial, timeTrial } from "./trial";
import type { World } from "./world";

/** Milliseconds, by the trial's name. */
export type Timings = Record<string, number[]>;

const WARM_UP_ROUNDS = 5;

const nameOf = ({ method, route, query }: Trial): string => `${method} ${route}${query}`;

/** These are meant to go through every row, so they run once. */
export const WHOLE = /\/(export|verification|backtests)$/;

const GROUPS = {
  whole: WHOLE,
  /** These need an instance with the sandbox, the test clock and metrics. */
  sandbox: /\/(playground|sandbox\/runs|clock|metrics)$/,
  reads: /^GET /,
  /** After the reads, which a new policy would leave competing with the reading of every account. */
  writes: /./,
};

function groupOf(trial: Trial): string | undefined {
  return Object.entries(GROUPS).find(([, pattern]) => pattern.test(nameOf(trial)))?.[0];
}

function inRounds(trials: Trial[], world: World, rounds: number): Promise<Timings> {
  return alternate(rounds, Object.fromEntries(trials.map((trial) => [nameOf(trial), () => timeTrial(trial, world)])));
}

async function inSandbox(trials: Trial[], world: World, rounds: number): Promise<Timings> {
  if (trials.length === 0) return {};
  const { url, stop } = await startInstance({
    BALDE_WEBHOOK_ALLOW_CIDRS: process.env.BALDE_WEBHOOK_ALLOW_CIDRS,
    BALDE_METRICS_TOKEN: world.operatorToken,
  });
  try {
    return await inRounds(trials, { ...world, url }, rounds);
  } finally {
    await stop();
    await pool().query("UPDATE settings SET frozen_at = NULL");
  }
}

async function once(trials: Trial[], world: World, pid: number): Promise<Timings> {
  const timings: Timings = {};
  const megabytes = [residentMegabytes(pid)];
  const watch = setInterval(() => megabytes.push(residentMegabytes(pid)), 1000).unref();
  for (const trial of trials) timings[nameOf(trial)] = [await timeTrial(trial, world)];
  clearInterval(watch);
  console.log(
    `  The instance held ${megabytes[0]} MB after the reads, and ${Math.max(...megabytes)} at most in exports`,
  );
  return timings;
}

/** A new instance takes several visits to compile its pages, which would flatter the size that comes second. */
export async function warmUp(trials: Trial[], world: World): Promise<void> {
  await inRounds(
    trials.filter((trial) => groupOf(trial) === "reads"),
    world,
    WARM_UP_ROUNDS,
  );
}

export async function timeTrials(trials: Trial[], world: World, pid: number, rounds: number): Promise<Timings> {
  const group = (name: keyof typeof GROUPS): Trial[] => trials.filter((trial) => groupOf(trial) === name);
  return {
    ...(await inRounds(group("reads"), world, rounds)),
    ...(await once(group("whole"), world, pid)),
    ...(await inRounds(group("writes"), world, rounds)),
    ...(await inSandbox(group("sandbox"), world, rounds)),
  };
}
