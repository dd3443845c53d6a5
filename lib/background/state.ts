import { processWide } from "@/lib/platform/process-wide";
import type { Stop } from "@/lib/platform/repeat";

/** Shared between Next's instrumentation, which starts the work, and the launcher, which stops it. */
export const backgroundWork = processWide("backgroundWork", () => ({ isStarted: false, stops: [] as Stop[] }));

/** Resolves once each loop has finished what it was doing. */
export async function stopBackgroundWork(): Promise<void> {
  await Promise.allSettled(
    backgroundWork()
      .stops.splice(0)
      .map((stop) => stop()),
  );
}
