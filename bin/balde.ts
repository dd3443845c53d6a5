import { Command, Option } from "commander";
import { CommandError } from "@/lib/launcher/command-error";
import { IS_CHECKOUT } from "@/lib/launcher/package-root";
import type { LaunchSettings } from "@/lib/launcher/settings";
import { BaldeError } from "@/lib/platform/errors";
import manifest from "@/package.json" with { type: "json" };

// Each command loads its own code, so that `--help` and `start` don't wait for the others'.
const settings = async (): Promise<LaunchSettings> => (await import("@/lib/launcher/settings")).readLaunchSettings();

async function onDatabase(work: (database: { applied: string[] }) => Promise<string>): Promise<void> {
  const { withDatabase } = await import("@/lib/launcher/with-database");
  console.log(await withDatabase(await settings(), work));
}

const balde = new Command("balde")
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError("Run balde --help for the commands.")
  .addHelpText("after", "\nSettings come from the environment, or from ./.env. See docs/configuration.md.");

balde
  .command("start")
  .description("migrate the database and serve the gateway and the portal")
  .action(async () => (await import("@/lib/launcher/start")).start(await settings(), { dev: false }));

balde
  .command("migrate")
  .description("bring the database up to date, without serving")
  .action(() =>
    onDatabase(async ({ applied }) => applied.map((name) => `Applied ${name}`).join("\n") || "Already up to date."),
  );

const operatorCommands = () => import("@/lib/launcher/operator-commands");
const operator = balde.command("operator").description("create an operator, or let one back in");

operator
  .command("create <email>")
  .description("create an operator and print a generated password")
  .option("--name <name>", "the name on screen")
  .addOption(new Option("--role <role>").choices(["viewer", "operator", "admin"]).default("admin"))
  .option("--token", "also print a token for /v1/admin")
  .action((email, options) => onDatabase(async () => (await operatorCommands()).addOperator(email, options)));

operator
  .command("reset <email>")
  .description("print a new password for an operator, and remove their second factor")
  .action((email) => onDatabase(async () => (await operatorCommands()).resetOperator(email)));

balde
  .command("audit")
  .description("verify the audit log")
  .command("verify")
  .description("recompute the audit log's hash chain")
  .option("--head <hash>", "the head of an earlier run, to notice a log that has lost its end")
  .action((options) => onDatabase(async () => (await operatorCommands()).checkAuditLog(options)));

balde
  .command("backup <file>")
  .description("write a consistent copy of the database, while Balde runs or not")
  .action(async (file) => console.log(await (await import("@/lib/launcher/backup")).backup(await settings(), file)));

balde
  .command("restore <file>")
  .description("load a backup into a new BALDE_DATA_DIR or an empty DATABASE_URL")
  .action(async (file) => console.log(await (await import("@/lib/launcher/backup")).restore(await settings(), file)));

balde
  .command("check-provider")
  .description("ask the configured provider read-only questions; moves no money")
  .option("--account <id>", "the account whose tokens the lookups spend")
  .option("--key <key>", "a Pix key that exists")
  .action(({ account, key }) =>
    onDatabase(async () => {
      const { checkProvider } = await import("@/lib/providers/check-provider");
      const checks = await checkProvider({ accountId: account, key }).catch((error) => {
        throw new CommandError(error.message);
      });
      if (checks.some(({ result }) => result === "failed")) process.exitCode = 1;
      return checks.map(({ name, result, detail }) => `${result.padEnd(8)} ${name}: ${detail}`).join("\n");
    }),
  );

if (IS_CHECKOUT) {
  balde
    .command("dev")
    .description("start, with hot reload")
    .action(async () => (await import("@/lib/launcher/start")).start(await settings(), { dev: true }));

  balde
    .command("test [checks...]")
    .description("run lint, types, unit, database and browser, or those named")
    .action(async (names) => (await import("@/lib/launcher/run-checks")).runChecks(names));

  balde
    .command("prepare", { hidden: true })
    .action(async () => (await import("@/lib/launcher/build-package")).buildPackage());
}

try {
  await balde.parseAsync();
} catch (error) {
  const isSystemError = error instanceof Error && "syscall" in error;
  console.error(error instanceof CommandError || error instanceof BaldeError || isSystemError ? error.message : error);
  process.exitCode = 1;
}
// Next leaves timers running.
process.exit();
