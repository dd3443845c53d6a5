import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Argument, Command, InvalidArgumentError } from "commander";
import type { Demo } from "@/lib/demo/create-demo";
import { type LiveTraffic, sendLiveTraffic, TRAFFIC_KINDS } from "@/lib/demo/live-traffic";
import { readLaunchSettings } from "@/lib/launcher/settings";

const MAX_SECONDS = 3600;

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds >= 1 && seconds <= MAX_SECONDS) return seconds;
  throw new InvalidArgumentError(`It must be from 1 to ${MAX_SECONDS}.`);
}

function readLeftByStart(name: string): string {
  const path = join(readLaunchSettings().BALDE_DATA_DIR, name);
  if (!existsSync(path)) throw new Error(`There is no ${path}. Run npm start first, with its demo.`);
  return readFileSync(path, "utf8").trim();
}

/** The traffic includes scans and payments to made-up keys, which must never reach a real provider. */
async function requireSandbox(url: string): Promise<void> {
  const response = await fetch(`${url}/api/health/ready`, { signal: AbortSignal.timeout(10_000) }).catch(() => null);
  if (!response?.ok) throw new Error(`Balde is not running at ${url}. Run npm start first.`);
  if (!(await response.json()).sandbox)
    throw new Error("This instance has a real provider. Traffic is for the sandbox.");
}

async function run(kind: LiveTraffic["kind"], seconds: number): Promise<void> {
  const demo: Demo = JSON.parse(readLeftByStart("demo.json"));
  const url = readLeftByStart("url");
  await requireSandbox(url);
  console.log(`Sending ${kind} traffic for ${seconds} s: ${TRAFFIC_KINDS[kind].summary}. Watch ${url}/balde?window=5m`);
  const counts: Record<string, number> = {};
  const onAnswer = (accountId: string, answer: string): void => {
    console.log(`${accountId}  ${answer}`);
    counts[answer] = (counts[answer] ?? 0) + 1;
  };
  await sendLiveTraffic({ url, demo, kind, seconds, onAnswer });
  console.log("\nIn all:");
  for (const [answer, count] of Object.entries(counts).sort()) console.log(`${String(count).padStart(6)}  ${answer}`);
}

const kinds = Object.entries(TRAFFIC_KINDS).map(([name, { summary }]) => `  ${name.padEnd(10)}${summary}`);

const command: Command = new Command("npm run traffic --")
  .description("Send live traffic to the demo that npm start is serving.")
  .addArgument(new Argument("[kind]").choices(Object.keys(TRAFFIC_KINDS)).default("mixed"))
  .option("--seconds <n>", "how long to go on", parseSeconds, 60)
  .addHelpText("after", `\nKinds:\n${kinds.join("\n")}`)
  .action((kind, { seconds }) => run(kind, seconds).catch((error: Error) => command.error(error.message)));

if (existsSync(".env")) process.loadEnvFile();
await command.parseAsync();
