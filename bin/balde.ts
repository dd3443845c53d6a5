import { Command } from "commander";
import { CommandError } from "@/lib/launcher/command-error";
import { IS_CHECKOUT } from "@/lib/launcher/package-root";
import { start } from "@/lib/launcher/start";
import manifest from "@/package.json" with { type: "json" };

const balde = new Command("balde").description(manifest.description).version(manifest.version);

balde
  .command("start")
  .description("migrate the database and serve the gateway and the portal")
  .action(() => start({ dev: false }));

if (IS_CHECKOUT) {
  balde
    .command("dev")
    .description("start, with hot reload")
    .action(() => start({ dev: true }));
}

try {
  await balde.parseAsync();
} catch (error) {
  console.error(error instanceof CommandError ? error.message : error);
  process.exitCode = 1;
}
// Next leaves timers running.
process.exit();
