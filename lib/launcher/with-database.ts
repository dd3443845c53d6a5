import { closeDatabase } from "@/lib/platform/database";
import { CommandError } from "./command-error";
import { EmbeddedDatabase } from "./embedded-database";
import { migrate } from "./migrate";
import { checkSecret, readOrGenerateSecret } from "./secret";
import type { LaunchSettings } from "./settings";
import { withClient } from "./with-client";

export type OpenDatabase = { url: string; embedded?: EmbeddedDatabase };

/** Runs `work` on the server of DATABASE_URL, or else on the embedded database, just as it is. */
export async function withRawDatabase<T>(
  settings: LaunchSettings,
  work: (database: OpenDatabase) => Promise<T>,
): Promise<T> {
  if (settings.DATABASE_URL) {
    await withClient(settings.DATABASE_URL, async () => {}).catch((error) => {
      throw new CommandError(`Cannot connect to DATABASE_URL: ${error.message || error.code}`);
    });
    return work({ url: settings.DATABASE_URL });
  }
  const embedded = await EmbeddedDatabase.open(settings.BALDE_DATA_DIR);
  try {
    return await work({ url: embedded.url, embedded });
  } finally {
    await embedded.close();
  }
}

/** Runs `work` on a migrated database whose secret is checked, with `config()` and `prisma()` ready for use. */
export function withDatabase<T>(
  settings: LaunchSettings,
  work: (database: OpenDatabase & { applied: string[] }) => Promise<T>,
): Promise<T> {
  return withRawDatabase(settings, async (database) => {
    const applied = await migrate(database.url);
    process.env.DATABASE_URL = database.url;
    process.env.BALDE_SECRET =
      settings.BALDE_SECRET ?? (await readOrGenerateSecret(settings.BALDE_DATA_DIR, database.url));
    await checkSecret(database.url);
    try {
      return await work({ ...database, applied });
    } finally {
      await closeDatabase();
    }
  });
}
