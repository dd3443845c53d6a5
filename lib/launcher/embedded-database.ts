import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { withLock } from "@/bin/with-lock.js";
import { log } from "@/lib/platform/log";
import { Cluster } from "./cluster";
import { CommandError } from "./command-error";
import { connect, withClient } from "./with-client";

const NAME = "balde";
const IN_USE_LOCK = 1;

/**
 * The database in the data folder. Any number of Balde processes may have it open: the first starts PostgreSQL,
 * each holds a shared lock inside it, and the last to leave stops it.
 */
export class EmbeddedDatabase {
  private holder?: pg.Client;
  private isClosed = false;

  private constructor(
    private readonly dataDirectory: string,
    private readonly cluster: Cluster,
  ) {}

  static async open(dataDirectory: string): Promise<EmbeddedDatabase> {
    try {
      mkdirSync(dataDirectory, { recursive: true, mode: 0o700 });
      return await withLock(dataDirectory, "database", async () => {
        const database = new EmbeddedDatabase(dataDirectory, await Cluster.open(join(dataDirectory, "postgres")));
        await database.hold();
        return database;
      });
    } catch (error) {
      if (!(error instanceof Error && "syscall" in error)) throw error;
      throw new CommandError(`BALDE_DATA_DIR (${dataDirectory}) cannot be used: ${error.message}`);
    }
  }

  get url(): string {
    return this.cluster.url(NAME);
  }

  get programs(): string {
    return this.cluster.programs;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await withLock(this.dataDirectory, "database", async () => {
      // Both fail only if the server is already gone, and then there is just its socket's folder to remove.
      await this.holder?.query("SELECT pg_advisory_unlock_all()").catch(() => {});
      const isLast = await withClient(this.cluster.url("postgres"), async (client) => {
        const { rows } = await client.query("SELECT pg_try_advisory_xact_lock($1) AS taken", [IN_USE_LOCK]);
        return rows[0].taken;
      }).catch(() => true);
      await this.holder?.end();
      if (isLast) await this.cluster.stop();
    });
  }

  private async hold(): Promise<void> {
    if (this.isClosed) return;
    await this.cluster.start();
    const holder = await connect(this.cluster.url("postgres"));
    await holder.query("SELECT pg_advisory_lock_shared($1)", [IN_USE_LOCK]);
    const existing = await holder.query("SELECT FROM pg_database WHERE datname = $1", [NAME]);
    if (!existing.rowCount) await holder.query(`CREATE DATABASE ${NAME}`);
    this.holder = holder.once("end", () => this.recover());
  }

  private async recover(): Promise<void> {
    while (!this.isClosed) {
      log.error("The embedded PostgreSQL stopped. Starting it again");
      await sleep(1000);
      try {
        return await withLock(this.dataDirectory, "database", () => this.hold());
      } catch (err) {
        log.error({ err }, "The embedded PostgreSQL did not start");
      }
    }
  }
}
