import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { runProgram } from "./run-program";

export const isRoot = (): boolean => process.getuid?.() === 0;

export const pathDirectories = (): string[] => (process.env.PATH ?? "").split(delimiter).filter(Boolean);

/** The full path of the first of these programs that is on PATH. */
export function findOnPath(...names: string[]): string | undefined {
  return names.flatMap((name) => pathDirectories().map((directory) => join(directory, name))).find(existsSync);
}

export const canInstallDebianPackages = (): boolean => isRoot() && findOnPath("apt-get") !== undefined;

export async function installDebianPackage(name: string): Promise<void> {
  console.error(`Installing the ${name} package…`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  await runProgram("apt-get", ["update"], { env });
  await runProgram("apt-get", ["install", "--yes", "--no-install-recommends", name], { env });
}

/** The line to type when Balde may not install a program itself. */
export function installHint(packages: { debian: string; fedora: string; homebrew: string }): string {
  if (process.platform === "darwin") return `brew install ${packages.homebrew}`;
  return findOnPath("dnf") ? `sudo dnf install ${packages.fedora}` : `sudo apt-get install ${packages.debian}`;
}
