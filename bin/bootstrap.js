#!/usr/bin/env node
// Runs on a fresh clone, before anything is installed: gets the checkout ready, then hands over to balde.ts.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { withLock } from "./with-lock.js";

const root = fileURLToPath(new URL("..", import.meta.url));

/** @param {string} path */
const read = (path) => (existsSync(join(root, path)) ? readFileSync(join(root, path), "utf8") : "");

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} env
 */
function run(program, args, env = {}) {
  const result = spawnSync(program, args, { cwd: root, env: { ...process.env, ...env }, encoding: "utf8" });
  if (result.status === 0) return;
  console.error(`${program} ${args.join(" ")} failed.\n${result.error?.message ?? result.stdout + result.stderr}`);
  process.exit(1);
}

function checkNode() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major > 20 || (major === 20 && minor >= 19)) return;
  console.error(`Balde needs Node.js 20.19 or later. This is ${process.version}.`);
  process.exit(1);
}

function installIfNeeded() {
  const locked = Object.entries(JSON.parse(read("package-lock.json")).packages);
  const isInstalled =
    // npm writes this file last, so an interrupted install has none.
    existsSync(join(root, "node_modules/.package-lock.json")) &&
    locked.every(
      ([path, { version, optional, devOptional }]) =>
        !path || optional || devOptional || JSON.parse(read(`${path}/package.json`) || "{}").version === version,
    );
  if (isInstalled) return;
  console.error("Installing packages…");
  // No package needs its install script, and Prisma's downloads an engine that Balde never runs.
  const options = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  // An npm that is packing or installing this checkout passes its own options down.
  run("npm", ["ci", ...options, "--no-global", "--no-dry-run", "--prefix", root]);
}

function generateClientIfNeeded() {
  const stamp = "prisma/generated/.source-hash";
  const sources = readdirSync(join(root, "prisma/schema")).map((name) => read(`prisma/schema/${name}`));
  const hash = createHash("sha256")
    .update(sources.join() + read("node_modules/prisma/package.json"))
    .digest("hex");
  if (read(stamp) === hash) return;
  // Any file will do as the engine: generating only checks that there is one.
  const env = { PRISMA_SCHEMA_ENGINE_BINARY: join(root, "package.json"), CHECKPOINT_DISABLE: "1" };
  run(process.execPath, ["node_modules/prisma/build/index.js", "generate"], env);
  writeFileSync(join(root, stamp), hash);
}

// npm runs `prepare` after every install in a checkout too. It names the source only when it is making a package.
if (process.argv[2] === "prepare" && !process.env.npm_package_resolved) process.exit();

checkNode();
if (existsSync(".env")) process.loadEnvFile(".env");

const isCheckout = existsSync(join(root, "bin/balde.ts"));
if (isCheckout) {
  await withLock(root, "install", () => {
    installIfNeeded();
    generateClientIfNeeded();
  });
  const { register } = await import("tsx/esm/api");
  register({ tsconfig: join(root, "tsconfig.json") });
  // tsx turns source maps on, which makes every thrown error slow.
  process.setSourceMapsEnabled(false);
}
await import(new URL(isCheckout ? "balde.ts" : "../dist/cli/balde.js", import.meta.url).href);
