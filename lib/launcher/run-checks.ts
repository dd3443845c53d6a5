import { join } from "node:path";
import { ensureBuild } from "./build";
import { ensureChromium } from "./chromium";
import { CommandError } from "./command-error";
import { PACKAGE_ROOT } from "./package-root";
import { runProgram } from "./run-program";

function runTool(tool: string, ...args: string[]): Promise<string> {
  return runProgram(join(PACKAGE_ROOT, "node_modules/.bin", tool), args, { cwd: PACKAGE_ROOT, stdio: "inherit" });
}

/** Built beforehand, so that no test's time-out has to cover it. */
const withBuild = (check: () => Promise<string>) => (): Promise<string> => ensureBuild().then(check);

const CHECKS: Record<string, () => Promise<unknown>> = {
  lint: () => runTool("biome", "check", "."),
  types: () => runTool("tsc"),
  unit: () => runTool("vitest", "run", "--project", "unit"),
  database: withBuild(() => runTool("vitest", "run", "--project", "database")),
  browser: withBuild(() => ensureChromium().then(() => runTool("playwright", "test"))),
  release: () => runTool("vitest", "run", "--project", "release"),
};

/** Runs the named checks, or all but the slow `release`. A failure does not keep the rest from running. */
export async function runChecks(names: string[]): Promise<void> {
  const known = Object.keys(CHECKS);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new CommandError(`There is no check called ${unknown}. There are: ${known.join(", ")}.`);
  const chosen = known.filter((name) => (names.length > 0 ? names.includes(name) : name !== "release"));
  const failed: string[] = [];
  for (const name of chosen) {
    console.log(`\n── ${name}`);
    await CHECKS[name]?.().catch((error) => {
      console.error(error.message);
      failed.push(name);
    });
  }
  if (failed.length > 0) throw new CommandError(`\nFailed: ${failed.join(", ")}.`);
  console.log(`\nPassed: ${chosen.join(", ")}.`);
}
