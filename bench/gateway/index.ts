import { cpus } from "node:os";
import { Argument, Command } from "commander";
import { type Options, SECTIONS } from "./sections";
import { startStage } from "./stage";

const command = new Command("npm run bench --")
  .addArgument(new Argument("[sections...]", "default: all").choices(Object.keys(SECTIONS)))
  .option("--rounds <n>", "rounds of each measure", Number, 5)
  .option("--seconds <n>", "length of a round", Number, 5)
  .option("--history <n>", "lookups of the old account", Number, 10_000_000)
  .option("--minutes <n>", "length of the memory run", Number, 10)
  .parse();

console.log(
  `Node ${process.version}, ${cpus().length} cores (${cpus()[0]?.model}). Medians, with the least and the most.`,
);
for (const name of command.args.length > 0 ? command.args : Object.keys(SECTIONS)) {
  // A fresh database and instance, so that no section pays for the rows of another.
  const stage = await startStage();
  try {
    console.log(name);
    await SECTIONS[name as keyof typeof SECTIONS](stage, command.opts<Options>());
  } finally {
    await stage.stop();
  }
}
