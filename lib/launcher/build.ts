import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "@/bin/with-lock.js";
import { IS_CHECKOUT, PACKAGE_ROOT } from "./package-root";
import { runProgram } from "./run-program";

export const PACKAGED_BUILD = "dist/next";
const BUILDS = ".next/builds";
const FINISHED = "finished";
const USERS = "in-use-by";
const SOURCES = [
  ...["app", "components", "lib", "messages", "prisma/schema"],
  ...["instrumentation.ts", "proxy.ts", "next.config.js", "postcss.config.js", "tsconfig.json", "package-lock.json"],
];
const NOT_BUILT = /^lib\/launcher|\.test\.tsx?$/;

const inRoot = (...path: string[]): string => join(PACKAGE_ROOT, ...path);

function hashSources(): string {
  const hash = createHash("sha256");
  const add = (path: string): void => {
    if (NOT_BUILT.test(path) || !existsSync(inRoot(path))) return;
    if (statSync(inRoot(path)).isFile()) hash.update(`\0${path}\0`).update(readFileSync(inRoot(path)));
    else for (const name of readdirSync(inRoot(path)).sort()) add(join(path, name));
  };
  SOURCES.forEach(add);
  return hash.digest("hex").slice(0, 16);
}

export async function buildInto(directory: string, ...flags: string[]): Promise<void> {
  await runProgram(process.execPath, ["node_modules/next/dist/bin/next", "build", ...flags], {
    cwd: PACKAGE_ROOT,
    env: { ...process.env, NODE_ENV: "production", BALDE_BUILD_DIR: directory, NEXT_TELEMETRY_DISABLED: "1" },
  });
}

/** The folder of the production build of today's source, built first if need be. It is kept while this process lives. */
export async function ensureBuild(): Promise<string> {
  if (!IS_CHECKOUT) return PACKAGED_BUILD;
  return withLock(PACKAGE_ROOT, "build", async () => {
    const hash = hashSources();
    const build = listBuilds().find((path) => path.includes(hash) && existsSync(inRoot(path, FINISHED)));
    const directory = build ?? (await buildAnew(hash));
    mkdirSync(inRoot(directory, USERS), { recursive: true });
    writeFileSync(inRoot(directory, USERS, String(process.pid)), "");
    for (const other of listBuilds().filter(isUnused)) rmSync(inRoot(other), { recursive: true, maxRetries: 5 });
    return directory;
  });
}

function listBuilds(): string[] {
  return existsSync(inRoot(BUILDS)) ? readdirSync(inRoot(BUILDS)).map((name) => join(BUILDS, name)) : [];
}

async function buildAnew(hash: string): Promise<string> {
  console.error("Building Balde. This happens once for each change of the source…");
  // A new folder for every attempt: the compiler of a killed start may still be writing to its own.
  const directory = join(BUILDS, `${hash}-${Date.now().toString(36)}`);
  const cached = listBuilds().find((path) => [FINISHED, "cache"].every((name) => existsSync(inRoot(path, name))));
  mkdirSync(inRoot(directory), { recursive: true });
  if (cached) renameSync(inRoot(cached, "cache"), inRoot(directory, "cache"));
  await buildInto(directory);
  writeFileSync(inRoot(directory, FINISHED), "");
  return directory;
}

function isUnused(build: string): boolean {
  return !existsSync(inRoot(build, USERS)) || !readdirSync(inRoot(build, USERS)).map(Number).some(isAlive);
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
