// Plain JavaScript with no dependencies, because installing the dependencies is the first thing it guards.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { closeSync, constants, openSync, realpathSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const BSD_O_EXLOCK = 0x20;

/**
 * The kernel holds both kinds of lock, so a killed process never leaves one behind.
 * @param {string} path
 * @returns {Promise<() => void>} what releases it
 */
async function acquire(path) {
  if (process.platform === "linux") {
    const server = createServer().listen(`\0balde-${createHash("sha256").update(path).digest("hex")}`);
    await once(server, "listening");
    return () => server.close();
  }
  const file = openSync(path, constants.O_CREAT | constants.O_RDWR | constants.O_NONBLOCK | BSD_O_EXLOCK);
  return () => closeSync(file);
}

/**
 * Runs `work` while no other process on this machine does the job `name` in `directory`.
 * @template T
 * @param {string} directory
 * @param {string} name
 * @param {() => T | Promise<T>} work
 * @returns {Promise<T>}
 */
export async function withLock(directory, name, work) {
  const path = join(realpathSync(directory), `.${name}.lock`);
  for (let attempt = 1; ; attempt++) {
    const release = await acquire(path).catch((error) => {
      if (error.code !== "EADDRINUSE" && error.code !== "EAGAIN") throw error;
    });
    if (release) {
      try {
        return await work();
      } finally {
        release();
      }
    }
    if (attempt === 50) console.error(`Waiting for another Balde process (${name})…`);
    await sleep(100);
  }
}
