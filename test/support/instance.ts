import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { PACKAGE_ROOT } from "@/lib/launcher/package-root";
import { ifAbandoned } from "./if-abandoned";
import { environmentWithoutSettings, TEST_SETTINGS } from "./settings";

type Settings = Record<string, string | undefined>;

const KEPT_OUTPUT_LENGTH = 2_000_000;

/** Runs the `balde` command with these settings and no others. */
export function spawnBalde(args: string[], settings: Settings, { root = PACKAGE_ROOT, ...options } = {}) {
  const child = spawn(process.execPath, [join(root, "bin/bootstrap.js"), ...args], {
    // Away from the checkout's .env and .balde.
    cwd: "/",
    env: { ...environmentWithoutSettings(), NODE_ENV: undefined, ...settings },
    ...options,
  });
  const callOff = ifAbandoned("sh", "-c", `kill ${child.pid}`);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      if (output.length < KEPT_OUTPUT_LENGTH) output += text;
    });
  }
  const ended = once(child, "close").then(([code]) => {
    callOff();
    return { code, output };
  });
  const end = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return ended;
  };
  return { child, ended, output: () => output, stop: () => end("SIGTERM"), kill: () => end("SIGKILL") };
}

/** Waits for a spawned `balde start` to serve. */
export async function whenServing(balde: ReturnType<typeof spawnBalde>) {
  const url = await new Promise<string>((resolve, reject) => {
    const look = () => {
      const found = balde.output().match(/Balde is running at (\S+)/);
      if (!found) return;
      balde.child.stdout.off("data", look);
      resolve(found[1]);
    };
    balde.child.stdout.on("data", look);
    balde.ended.then(({ code, output }) => reject(new Error(`Balde ended with ${code} before serving:\n${output}`)));
    look();
  });
  return { ...balde, url };
}

/**
 * A real process serving the production build on a free port, by default on this test file's database.
 * An `undefined` setting is unset. `stop()` is SIGTERM and `kill()` is SIGKILL; both resolve once it has ended.
 */
export function startInstance(settings: Settings = {}) {
  const defaults = { ...TEST_SETTINGS, DATABASE_URL: process.env.DATABASE_URL, PORT: "0" };
  return whenServing(spawnBalde(["start"], { ...defaults, ...settings }));
}
