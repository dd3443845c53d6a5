import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { migrateQueue } from "@/lib/platform/queue";
import { CommandError } from "./command-error";
import { PACKAGE_ROOT } from "./package-root";
import { OLDEST_POSTGRES } from "./postgres-programs";
import { withClient } from "./with-client";

export type Migration = { name: string; sql: string; checksum: string };

/** Prisma Migrate's own lock and table, so that either can be used on one database. */
const MIGRATION_LOCK = 72707369;
const CREATE_HISTORY = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

export function readMigrations(directory = join(PACKAGE_ROOT, "prisma/migrations")): Migration[] {
  return readdirSync(directory, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort()
    .map((name) => {
      const sql = readFileSync(join(directory, name, "migration.sql"), "utf8").replaceAll("\r\n", "\n");
      return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
    });
}

/** Brings a database up to date and returns the names of the migrations applied. Instances may call it at once. */
export function migrate(url: string, migrations = readMigrations()): Promise<string[]> {
  return withClient(url, async (client) => {
    await checkServer(client);
    await client.query("SET statement_timeout = 0");
    await client.query("SELECT pg_advisory_lock($1)", [MIGRATION_LOCK]);
    await client.query(CREATE_HISTORY);
    const pending = await findPending(client, migrations);
    const queuePool = new pg.Pool({ connectionString: url, max: 2 });
    // The queue warns about a pool without these. A lost connection still fails its query.
    queuePool.on("error", () => {}).on("connect", (connection) => connection.on("error", () => {}));
    await migrateQueue(queuePool).finally(() => queuePool.end());
    for (const migration of pending) await apply(client, migration);
    return pending.map(({ name }) => name);
  });
}

async function checkServer(client: pg.Client): Promise<void> {
  const { rows } = await client.query(
    "SELECT current_setting('server_version_num')::int / 10000 AS major, current_setting('server_encoding') AS encoding",
  );
  const { major, encoding } = rows[0];
  if (major < OLDEST_POSTGRES) {
    throw new CommandError(`DATABASE_URL points at PostgreSQL ${major}. Balde needs ${OLDEST_POSTGRES} or later.`);
  }
  if (encoding !== "UTF8") throw new CommandError(`DATABASE_URL points at a ${encoding} database. Balde needs UTF8.`);
}

async function findPending(client: pg.Client, migrations: Migration[]): Promise<Migration[]> {
  const { rows: applied } = await client.query<{ name: string; checksum: string }>(
    "SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL",
  );
  for (const { name, checksum } of applied) {
    const known = migrations.find((migration) => migration.name === name);
    if (!known) {
      throw new CommandError(
        `The database is newer than this release of Balde: it has migration ${name}. Upgrade Balde.`,
      );
    }
    if (known.checksum !== checksum) {
      throw new CommandError(
        `Migration ${name} was edited after this database applied it. Put the original file back.`,
      );
    }
  }
  return migrations.filter((migration) => !applied.some(({ name }) => name === migration.name));
}

async function apply(client: pg.Client, { name, sql, checksum }: Migration): Promise<void> {
  await client.query("BEGIN");
  await client.query(sql).catch((error) => {
    throw new CommandError(`Migration ${name} failed and changed nothing: ${error.message}`);
  });
  await client.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, clock_timestamp(), 1)`,
    [randomUUID(), checksum, name],
  );
  await client.query("COMMIT");
}
