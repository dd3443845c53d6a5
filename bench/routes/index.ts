import { fillFleet, type Size } from "../fleet/fill";
import { median, spread } from "../gateway/load";
import type { Stage } from "../gateway/stage";
import { API_TRIALS } from "./api";
import { addRecords } from "./records";
import { SCREEN_TRIALS } from "./screens";
import { type Timings, timeTrials, WHOLE, warmUp } from "./time-trials";
import { createWorld } from "./world";

export type RouteOptions = Size & { rounds: number; only?: string };

async function timeAt(
  stage: Stage,
  size: Size,
  { rounds, only = "" }: RouteOptions,
  isFirst = false,
): Promise<Timings> {
  const world = await createWorld(stage);
  const seconds = await fillFleet(size, world, () => addRecords(world, size.lookups));
  console.log(
    `${size.accounts} accounts, ${size.lookups} lookups. First reading of the fleet: ${seconds.toFixed(1)} s`,
  );
  const trials = [...SCREEN_TRIALS, ...API_TRIALS].filter(({ route }) => new RegExp(only).test(route));
  if (isFirst) await warmUp(trials, world);
  return timeTrials(trials, world, stage.pid, rounds);
}

function printTable(title: string, names: string[], small: Timings, large: Timings): void {
  const line = (...cells: string[]): void =>
    console.log(`${cells[0].padStart(20)}${cells[1].padStart(22)}${cells[2].padStart(7)}  ${cells[3]}`);
  const shown = (ms: number[]): string => (ms.length > 1 ? spread(ms) : ms[0].toFixed(0));
  line("1×, ms", "10×, ms", "ratio", title);
  for (const name of names.toSorted((one, other) => median(large[other]) - median(large[one]))) {
    line(shown(small[name]), shown(large[name]), (median(large[name]) / median(small[name])).toFixed(1), name);
  }
}

/** Times every page and route for a small tenant, and then for one ten times its size, in the same database. */
export async function routes(stage: Stage, options: RouteOptions): Promise<void> {
  const { accounts, lookups, perTenant } = options;
  const small = await timeAt(stage, { accounts: accounts / 10, lookups: lookups / 10, perTenant }, options, true);
  const large = await timeAt(stage, { accounts, lookups, perTenant }, options);
  const names = Object.keys(large);
  const isWhole = (name: string): boolean => WHOLE.test(name);
  const paged = names.filter((name) => !isWhole(name));
  printTable("To the last byte, slowest first", paged, small, large);
  if (paged.length < names.length) printTable("Through every row, once", names.filter(isWhole), small, large);
}
