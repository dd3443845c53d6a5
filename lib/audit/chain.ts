import { createHmac } from "node:crypto";
import { derivedKey } from "@/lib/platform/crypto";
import type { AuditEntry } from "@/prisma/generated/client";

/** What the first entry follows. */
export const CHAIN_START = { position: 0, hash: "" };

/** Keyed, so that someone who can write to the database but lacks BALDE_SECRET cannot forge a chain. */
export function hashOfEntry(entry: Omit<AuditEntry, "hash">): string {
  const fields = [
    entry.previousHash,
    entry.position,
    entry.id,
    entry.at.toISOString(),
    entry.actorKind,
    entry.actorId,
    entry.actorName,
    entry.action,
    entry.targetType,
    entry.targetId,
    entry.targetName,
    entry.tenantId,
    entry.reason,
    entry.before,
    entry.after,
  ];
  return createHmac("sha256", derivedKey("audit")).update(JSON.stringify(fields)).digest("hex");
}
