import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stopBackgroundWork } from "@/lib/background/state";
import { log } from "@/lib/platform/log";
import { ensureBuild } from "./build";
import { createDemoIfEmpty, isDemo } from "./demo";
import { tuneGarbageCollector } from "./garbage-collector";
import { greeting } from "./greeting";
import type { LaunchSettings } from "./settings";
import { checkAddress, startWebServer, type WebServer } from "./web-server";
import { withClient } from "./with-client";
import { withDatabase } from "./with-database";

const CLEAN_UP_MS = 30_000;

/** Serves until a signal asks it to stop. */
export async function start(settings: LaunchSettings, { dev }: { dev: boolean }): Promise<void> {
  tuneGarbageCollector();
  await checkAddress(settings);
  const build = dev ? undefined : await ensureBuild();
  // The longest request waits its turn for one provider time-out and 5 s, then makes a trip and a transfer.
  const graceMs = 3 * settings.BALDE_PROVIDER_TIMEOUT_MS + 5000;
  const stopRequested = nextStopSignal();
  // For a start or a clean-up that is stuck on the database.
  stopRequested.then(() => setTimeout(() => process.exit(1), graceMs + CLEAN_UP_MS));
  await withDatabase(settings, async ({ url, embedded }) => {
    if (!settings.BALDE_TEST_CLOCK) await unfreezeClock(url);
    const newDemo = await createDemoIfEmpty(settings);
    if (isDemo(settings)) process.env.BALDE_WEBHOOK_ALLOW_CIDRS ||= "127.0.0.0/8,::1/128";
    const server = await startWebServer(settings, build);
    // Where `npm run traffic` finds the server.
    if (embedded) writeFileSync(join(settings.BALDE_DATA_DIR, "url"), server.url);
    console.log(await greeting(server.url, settings, newDemo));
    log.info({ signal: await stopRequested }, "stopping");
    await finishWork(server, graceMs);
  });
}

/** Later signals are ignored: under npm one Ctrl-C arrives twice. */
function nextStopSignal(): Promise<string> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });
}

async function unfreezeClock(url: string): Promise<void> {
  await withClient(url, (client) => client.query("UPDATE settings SET frozen_at = NULL WHERE frozen_at IS NOT NULL"));
}

async function finishWork(server: WebServer, graceMs: number): Promise<void> {
  // Requests first: a synchronous payment needs the background work to end.
  const graceOver = sleep(graceMs, true);
  const requestsAreLate = await Promise.race([server.drain(), graceOver]);
  const backgroundIsLate = await Promise.race([stopBackgroundWork(), graceOver]);
  if (requestsAreLate || backgroundIsLate) {
    log.warn("stopped with work in progress, which another instance or the next start will recover");
  }
}
