import { type ChildProcess, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PACKAGE_ROOT } from "@/lib/launcher/package-root";
import { runProgram } from "@/lib/launcher/run-program";
import { canInstallDebianPackages, findOnPath, installDebianPackage } from "@/lib/launcher/system-programs";
import { withClient } from "@/lib/launcher/with-client";
import type { Stage, Tenant } from "./stage";

const APP = join(import.meta.dirname, "peer");
const NEXT = join(PACKAGE_ROOT, "node_modules/next/dist/bin/next");

const TABLES = `
  CREATE TABLE api_keys (hash text PRIMARY KEY, tenant text NOT NULL);
  CREATE TABLE accounts (id text PRIMARY KEY, tenant text NOT NULL, per_minute int NOT NULL, not_found int NOT NULL);
  CREATE TABLE limits (key varchar(255) PRIMARY KEY, points integer NOT NULL DEFAULT 0, expire bigint);
  CREATE TABLE lookups (id bigserial PRIMARY KEY, account_id text, at timestamptz DEFAULT now(), outcome text);
  CREATE INDEX ON lookups (account_id, at)`;

export type Peers = {
  /** Serves /postgres/accounts/… and /redis/accounts/…. */
  url: string;
  admit: (tenant: Tenant, perMinute?: number, notFoundPer5min?: number) => Promise<void>;
  stop: () => Promise<void>;
};

function printed(child: ChildProcess, pattern: RegExp): Promise<string> {
  return new Promise((resolve, reject) => {
    child.stdout?.on("data", (chunk) => {
      const match = pattern.exec(String(chunk));
      if (match) resolve(match[0]);
    });
    child.once("error", reject).once("exit", (code) => reject(new Error(`${child.spawnfile} ended with ${code}`)));
  });
}

/** Redis keeps its default, which is to lose its last writes in a crash. */
export async function startPeers(stage: Stage): Promise<Peers> {
  if (!findOnPath("redis-server") && canInstallDebianPackages()) await installDebianPackage("redis-server");
  const directory = await mkdtemp(join(tmpdir(), "balde-bench-"));
  const socket = join(directory, "redis.sock");
  const redis = spawn("redis-server", ["--port", "0", "--unixsocket", socket, "--dir", directory]);
  await printed(redis, /ready to accept/i);

  const databaseUrl = await stage.createDatabase();
  await withClient(databaseUrl, (client) => client.query(TABLES));
  const env = {
    ...process.env,
    NODE_ENV: "production" as const,
    NEXT_TELEMETRY_DISABLED: "1",
    PEER_DATABASE_URL: databaseUrl,
    PEER_REDIS_SOCKET: socket,
    PEER_PROVIDER_URL: stage.providerUrl,
  };
  await runProgram(process.execPath, [NEXT, "build", APP], { env });
  const server = spawn(process.execPath, [NEXT, "start", APP, "--port", "0", "--hostname", "127.0.0.1"], { env });
  return {
    url: await printed(server, /http:\/\/127\.0\.0\.1:\d+/),
    admit: ({ tenantId, key, accountIds }, perMinute = 1e9, notFoundPer5min = 1e9) =>
      withClient(databaseUrl, async (client) => {
        const hash = createHash("sha256").update(`Bearer ${key}`).digest("hex");
        await client.query("INSERT INTO api_keys VALUES ($1, $2)", [hash, tenantId]);
        const values = [accountIds, tenantId, perMinute, notFoundPer5min];
        await client.query("INSERT INTO accounts SELECT unnest($1::text[]), $2, $3, $4", values);
      }),
    async stop() {
      for (const child of [server, redis]) child.kill("SIGKILL");
      await rm(directory, { recursive: true, force: true });
    },
  };
}
