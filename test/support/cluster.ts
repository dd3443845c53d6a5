import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Cluster } from "@/lib/launcher/cluster";
import { migrate } from "@/lib/launcher/migrate";
import { withClient } from "@/lib/launcher/with-client";
import { ifAbandoned } from "./if-abandoned";

const TEMPLATE = "migrated";

/** A new database on the cluster of `url`: migrated, or with `empty` not even that. Returns its URL. */
export async function createDatabase(url: string, { empty = false } = {}) {
  const created = new URL(url);
  const name = `test_${randomBytes(8).toString("hex")}`;
  created.pathname = "postgres";
  await withClient(created.href, (client) =>
    client.query(`CREATE DATABASE ${name} TEMPLATE ${empty ? "template0" : TEMPLATE}`),
  );
  created.pathname = name;
  return created.href;
}

/** A throw-away cluster. Tests that crash the database start their own; benchmarks pass `durable`. */
export async function startTestCluster({ durable = false } = {}) {
  const directory = await mkdtemp(join(tmpdir(), "balde-test-"));
  // PostgreSQL stops by itself within a minute of losing its folder.
  const callOff = ifAbandoned("rm", "-rf", directory);
  const cluster = await Cluster.open(join(directory, "postgres"), { durable });
  const remove = async () => {
    await cluster.stop();
    await rm(directory, { recursive: true, force: true });
    callOff();
  };
  try {
    await cluster.start();
    await withClient(cluster.url("postgres"), (client) => client.query(`CREATE DATABASE ${TEMPLATE}`));
    await migrate(cluster.url(TEMPLATE));
  } catch (error) {
    await remove();
    throw error;
  }
  return {
    url: cluster.url("postgres"),
    createDatabase: (options?: { empty?: boolean }) => createDatabase(cluster.url("postgres"), options),
    crash: () => cluster.crash(),
    restart: () => cluster.start(),
    remove,
  };
}
