import { setTimeout as sleep } from "node:timers/promises";
import { log } from "./log";

export type Stop = () => Promise<void>;

/** Runs `work` now and after each pause, never two at once. A failure is logged and the loop goes on. */
export function repeat(name: string, pauseMs: number, work: () => Promise<unknown>): Stop {
  const stopping = new AbortController();
  const loop = (async () => {
    while (!stopping.signal.aborted) {
      await work().catch((error: Error) => log.warn({ loop: name, reason: error.message }, "background work failed"));
      await sleep(pauseMs, undefined, { signal: stopping.signal }).catch(() => {});
    }
  })();
  return () => {
    stopping.abort();
    return loop;
  };
}
