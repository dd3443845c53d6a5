import { setTimeout as sleep } from "node:timers/promises";
import { type Dispatcher, Pool } from "undici";

export type Call = Pick<Dispatcher.DispatchOptions, "path" | "headers" | "body">;

/** Requests to one server, each of which must get `status`. */
export type Traffic = { url: string; status: number; next: () => Call };

/** Resolves with the status once the whole answer has arrived. The body is not kept: the load shares the cores. */
export function send(pool: Pool, call: Call): Promise<number> {
  return new Promise((resolve, reject) => {
    let status = 0;
    pool.dispatch(
      { method: call.body ? "POST" : "GET", ...call },
      {
        onRequestStart: () => {},
        onResponseStart: (_, statusCode) => {
          status = statusCode;
        },
        onResponseEnd: () => resolve(status),
        onResponseError: (_, error) => reject(error),
      },
    );
  });
}

async function sendNext(pool: Pool, traffic: Traffic): Promise<void> {
  const call = traffic.next();
  const status = await send(pool, call);
  if (status !== traffic.status) throw new Error(`${call.path} answered ${status}, not ${traffic.status}`);
}

/** As fast as the server answers. Returns how many requests it answered, and how many a second. */
export async function saturate(
  traffic: Traffic,
  seconds: number,
  connections = 64,
): Promise<{ count: number; perSecond: number }> {
  const pool = new Pool(traffic.url, { connections });
  const startedAt = performance.now();
  let count = 0;
  await Promise.all(
    Array.from({ length: connections }, async () => {
      for (; performance.now() - startedAt < seconds * 1000; count += 1) await sendNext(pool, traffic);
    }),
  );
  const perSecond = count / ((performance.now() - startedAt) / 1000);
  await pool.close();
  return { count, perSecond };
}

/** At a fixed rate, whatever the server does. Each latency, in ms, counts from when its request was due. */
export async function pace(traffic: Traffic, seconds: number, perSecond: number): Promise<number[]> {
  const pool = new Pool(traffic.url, { connections: 512 });
  const startedAt = performance.now();
  const latencies: Promise<number>[] = [];
  for (let index = 0; index < seconds * perSecond; index += 1) {
    const dueAt = startedAt + (index * 1000) / perSecond;
    if (dueAt > performance.now()) await sleep(dueAt - performance.now());
    const sentAt = Math.min(dueAt, performance.now());
    const latency = sendNext(pool, traffic).then(() => performance.now() - sentAt);
    latency.catch(() => {});
    latencies.push(latency);
  }
  return Promise.all(latencies).finally(() => pool.close());
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] as number;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] as number) + (sorted[sorted.length >> 1] as number)) / 2;
}

/** The median, then the least and the most. */
export function spread(values: number[], decimals = 0): string {
  const shown = (value: number): string => value.toFixed(decimals);
  return `${shown(median(values))} (${shown(Math.min(...values))}–${shown(Math.max(...values))})`;
}

/** Measures each in turn, round after round, so that a busy moment of the machine falls on all alike. */
export async function alternate<Name extends string, Result>(
  rounds: number,
  measures: Record<Name, () => Promise<Result>>,
): Promise<Record<Name, Result[]>> {
  const entries = Object.entries(measures) as [Name, () => Promise<Result>][];
  const results = Object.fromEntries(entries.map(([name]) => [name, [] as Result[]])) as Record<Name, Result[]>;
  // The first round only warms the code up.
  for (let round = 0; round <= rounds; round += 1) {
    for (const [name, measure] of entries) {
      const result = await measure();
      if (round > 0) results[name].push(result);
    }
  }
  return results;
}
