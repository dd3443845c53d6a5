import { existsSync } from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { CommandError } from "./command-error";
import { postgresPrograms } from "./postgres-programs";
import { runProgram } from "./run-program";
import { secretFile } from "./secret";
import type { LaunchSettings } from "./settings";
import { splitPassword } from "./split-password";
import { findOnPath } from "./system-programs";
import { withClient } from "./with-client";
import { type OpenDatabase, withDatabase, withRawDatabase } from "./with-database";

async function runOn({ url, embedded }: OpenDatabase, program: string, args: string[]): Promise<void> {
  const path = embedded
    ? join(embedded.programs, program)
    : (findOnPath(program) ?? join(await postgresPrograms(), program));
  // Arguments are visible to every user of the machine, so the password goes in the environment.
  const { address, password } = splitPassword(url);
  await runProgram(path, ["--dbname", address, "--no-owner", "--no-privileges", ...args], {
    env: { ...process.env, PGPASSWORD: password || process.env.PGPASSWORD },
  });
}

function listTables({ url }: OpenDatabase): Promise<string[]> {
  return withClient(url, async (client) => {
    const { rows } = await client.query("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()");
    return rows.map((row) => row.tablename);
  });
}

/** One consistent snapshot, while Balde runs or not. It does not migrate, so it is safe just before an upgrade. */
export async function backup(settings: LaunchSettings, file: string): Promise<string> {
  if (existsSync(file)) throw new CommandError(`${file} already exists. Choose another name.`);
  if (!settings.DATABASE_URL && !existsSync(join(settings.BALDE_DATA_DIR, "postgres"))) {
    throw new CommandError(`There is no database in ${settings.BALDE_DATA_DIR}. Set BALDE_DATA_DIR or DATABASE_URL.`);
  }
  const draft = `${file}.${process.pid}.partial`;
  await writeFile(draft, "", { mode: 0o600, flag: "wx" }).catch(({ code }) => {
    throw new CommandError(`Cannot write ${file}: ${code}.`);
  });
  try {
    await withRawDatabase(settings, async (database) => {
      if (!(await listTables(database)).includes("settings")) throw new CommandError("This is not a Balde database.");
      await runOn(database, "pg_dump", ["--format=custom", "--file", draft]);
    });
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
  const secret = settings.BALDE_SECRET ? "BALDE_SECRET" : `the secret in ${secretFile(settings.BALDE_DATA_DIR)}`;
  return `Wrote ${file}. Keep ${secret} too: the backup does not hold it, and is of no use without it.`;
}

/** All or nothing, and only into an empty database: it never overwrites. */
export async function restore(settings: LaunchSettings, file: string): Promise<string> {
  if (!existsSync(file)) throw new CommandError(`There is no file ${file}.`);
  await withRawDatabase(settings, async (database) => {
    if ((await listTables(database)).length > 0) {
      throw new CommandError("The database is not empty. Restore into a new BALDE_DATA_DIR, or an empty DATABASE_URL.");
    }
    await runOn(database, "pg_restore", ["--single-transaction", "--", file]);
    await withClient(database.url, (client) => client.query("ANALYZE"));
    await withDatabase(settings, async () => {}).catch((error) => {
      throw new CommandError(`Restored ${file}, but Balde cannot start on it yet. ${error.message}`);
    });
  });
  return `Restored ${file}.`;
}
