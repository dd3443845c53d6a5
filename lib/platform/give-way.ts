import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { gatewayPool } from "./gateway-pool";

/** Long work leaves this many times its own time to a gateway that is in use. */
const REST_PER_SLICE = 9;
const MAX_REST_MS = 100;

/**
 * For long work to call between its slices. While the gateway is waiting on the database, the work rests, so that the
 * thread and the cores are free for what the gateway does next. Otherwise it only lets waiting requests in.
 */
export function startGivingWay(): () => Promise<void> {
  let sliceStartedAt = performance.now();
  return async () => {
    const sliceMs = performance.now() - sliceStartedAt;
    await nextTurn();
    const { totalCount, idleCount } = gatewayPool();
    if (idleCount < totalCount) await sleep(Math.min(MAX_REST_MS, sliceMs * REST_PER_SLICE));
    sliceStartedAt = performance.now();
  };
}
