import { chownSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "@/lib/launcher/package-root";
import { runProgram } from "@/lib/launcher/run-program";
import { isRoot } from "@/lib/launcher/system-programs";
import manifest from "@/package.json" with { type: "json" };
import { expectWorkingDemo, isPostgresRunning, NOBODY, runBalde } from "../launcher/support";
import { spawnBalde, whenServing } from "../support/instance";
import { scratchFolders } from "../support/scratch";

const newFolder = scratchFolders();
const slow = { timeout: 30 * 60_000 };
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => name !== "NODE_ENV"));
const run = (cwd: string, program: string, ...args: string[]) => runProgram(program, args, { cwd, env });

async function freshClone() {
  const folder = newFolder();
  await run(folder, "git", "clone", "--quiet", PACKAGE_ROOT, ".");
  return folder;
}

/** Installs into an empty project, then uses the command there as an ordinary user who cannot write to it. */
async function expectWorkingInstall(source: string) {
  const project = newFolder();
  writeFileSync(join(project, "package.json"), "{}");
  await run(project, "npm", "install", "--no-audit", "--no-fund", source);
  expect(await run(project, "node_modules/.bin/balde", "--version")).toBe(`${manifest.version}\n`);
  expect(existsSync(join(project, "node_modules/typescript"))).toBe(false);

  const cwd = join(project, "home");
  mkdirSync(cwd);
  await run(project, "chmod", "a+rx", ".");
  if (isRoot()) chownSync(cwd, NOBODY.uid, NOBODY.gid);
  const options = { root: join(project, "node_modules/balde"), cwd, ...(isRoot() && NOBODY) };

  const instance = await whenServing(spawnBalde(["start"], { PORT: "0" }, options));
  await expectWorkingDemo(instance);
  expect(instance.output()).not.toContain("Building");
  for (const command of ["audit verify", "check-provider", "operator create a@example.com", "backup copy.dump"]) {
    expect(await runBalde(command.split(" "), {}, options), command).toMatchObject({ code: 0 });
  }
  expect((await instance.stop()).code).toBe(0);
  expect(isPostgresRunning(join(cwd, ".balde"))).toBe(false);
}

test("two starts at once in a fresh clone install, build and serve one demo", slow, async () => {
  const root = await freshClone();
  const start = () => whenServing(spawnBalde(["start"], { PORT: "0" }, { root, cwd: root }));
  const instances = await Promise.all([start(), start()]);
  const withLogins = instances.filter((instance) => instance.output().includes("curl"));

  expect(withLogins).toHaveLength(1);
  await expectWorkingDemo(withLogins[0]);
  expect(await run(root, "git", "status", "--porcelain")).toBe("");

  // A start after a change of the source must leave the files of those that are running alone.
  writeFileSync(join(root, "lib/change.ts"), "export {};\n");
  instances.push(await start());
  expect(readdirSync(join(root, ".next/builds"))).toHaveLength(2);
  await expectWorkingDemo(withLogins[0]);
  await Promise.all(instances.map((instance) => instance.stop()));
  expect(isPostgresRunning(join(root, ".balde"))).toBe(false);
});

test("the package of npm pack runs the whole product with no build", slow, async () => {
  const root = await freshClone();
  await run(root, "npm", "pack");
  await expectWorkingInstall(join(root, `balde-${manifest.version}.tgz`));
});

test("an install from a git URL runs the whole product with no build", slow, async () => {
  await expectWorkingInstall(`git+file://${PACKAGE_ROOT}`);
});
