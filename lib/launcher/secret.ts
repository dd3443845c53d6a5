import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "@/bin/with-lock.js";
import { keyedHash } from "@/lib/platform/crypto";
import { CommandError } from "./command-error";
import { withClient } from "./with-client";

export const secretFile = (dataDirectory: string): string => join(dataDirectory, "secret");

function storedFingerprint(url: string): Promise<string | undefined> {
  return withClient(url, async (client) => {
    const { rows } = await client.query("SELECT secret_fingerprint FROM settings");
    return rows[0].secret_fingerprint ?? undefined;
  });
}

/** The data folder's secret. One is generated only for a database that no other secret has written to. */
export function readOrGenerateSecret(dataDirectory: string, url: string): Promise<string> {
  const file = secretFile(dataDirectory);
  return withLock(dataDirectory, "secret", async () => {
    const kept = existsSync(file) && readFileSync(file, "utf8").trim();
    if (kept) return kept;
    if (await storedFingerprint(url)) {
      throw new CommandError(
        `Set BALDE_SECRET to the secret that this database was created with, or put it in ${file}.`,
      );
    }
    const secret = randomBytes(32).toString("base64url");
    writeFileSync(file, `${secret}\n`, { mode: 0o600, flush: true });
    return secret;
  });
}

/** Binds a new database to this secret, and refuses any other: hashes would stop matching and nothing would decrypt. */
export async function checkSecret(url: string): Promise<void> {
  const fingerprint = keyedHash("fingerprint", "balde");
  await withClient(url, (client) =>
    client.query("UPDATE settings SET secret_fingerprint = $1 WHERE secret_fingerprint IS NULL", [fingerprint]),
  );
  if ((await storedFingerprint(url)) !== fingerprint) {
    throw new CommandError("BALDE_SECRET is not the secret that this database was created with.");
  }
}
