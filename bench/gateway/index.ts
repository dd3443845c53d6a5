import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { Argument, Command } from "commander";
import { type RouteOptions, routes } from "../routes";
import { SECTIONS as GATEWAY_SECTIONS, type Options } from "./sections";
import { startStage } from "./stage";

const SECTIONS = { ...GATEWAY_SECTIONS, routes };

const command = new Command("npm run bench --")
  .addArgument(new Argument("[sections...]", "default: all").choices(Object.keys(SECTIONS)))
  .option("--rounds <n>", "rounds of each measure", Number, 5)
  .option("--seconds <n>", "length of a round", Number, 5)
  .option("--history <n>", "lookups of the old account", Number, 10_000_000)
  .option("--minutes <n>", "length of the memory run", Number, 10)
  .option("--accounts <n>", "of the routes' larger size; 1,000 or more", Number, 1000)
  .option("--lookups <n>", "of the routes' larger size, over 30 days", Number, 1_000_000)
  .option("--per-tenant <n>", "accounts of each tenant; default: all in one", Number)
  .option("--only <pattern>", "times only the routes that match")
  .parse();

const sections = command.args.length > 0 ? command.args : Object.keys(SECTIONS);
const options = command.opts<Options & RouteOptions>();

if (sections.length > 1) {
  // A process, a database and an instance each, so that no section pays for the rows of another.
  const flags = command.options
    .filter((option) => option.attributeName() in options)
    .map((option) => `${option.long}=${command.getOptionValue(option.attributeName())}`);
  for (const name of sections) {
    execFileSync(process.execPath, [...process.execArgv, import.meta.filename, name, ...flags], { stdio: "inherit" });
  }
} else {
  const stage = await startStage();
  try {
    console.log(
      `${sections[0]}: median (least–most) on Node ${process.version}, ${cpus().length} cores, ${cpus()[0]?.model}`,
    );
    await SECTIONS[sections[0] as keyof typeof SECTIONS](stage, options);
  } finally {
    await stage.stop();
  }
}
