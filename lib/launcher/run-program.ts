import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { basename } from "node:path";
import { CommandError } from "./command-error";

/** Runs a program to its end and returns what it printed. If it fails, the error carries that output. */
export async function runProgram(program: string, args: string[], options: SpawnOptions = {}): Promise<string> {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (text) => {
      output += text;
    });
  }
  const [code, signal] = await once(child, "close").catch((error) => {
    throw new CommandError(`Cannot run ${program}: ${error.code}.`);
  });
  if (code !== 0)
    throw new CommandError(`${basename(program)} failed (${signal ?? `exit ${code}`}).\n${output}`.trim());
  return output;
}
