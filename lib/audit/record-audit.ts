import { z } from "zod";
import type { Actor } from "@/lib/auth/actor";
import { readClock } from "@/lib/platform/clock";
import type { Database } from "@/lib/platform/database";
import { newId } from "@/lib/platform/ids";
import { textSchema } from "@/lib/platform/validation";
import { CHAIN_START, hashOfEntry } from "./chain";

export const reasonSchema = textSchema(2000).meta({ description: "Why. Kept in the audit log." });
export const removalSchema = z.object({ reason: reasonSchema.optional() });

export type AuditTarget = { type: string; id: string; name?: string | null; tenantId?: string | null };

export type Change = {
  /** An enforcement action, or `noun.verb`. */
  action: string;
  target: AuditTarget;
  reason?: string;
  /** Never a secret, a Pix key or a whole document. */
  before?: unknown;
  after?: unknown;
};

/** Call it last in the change's own transaction: it holds the end of the chain until the commit. */
export async function recordAudit(database: Database, actor: Actor, change: Change): Promise<void> {
  await database.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('balde:audit'))`;
  const last = await database.auditEntry.findFirst({
    orderBy: { position: "desc" },
    select: { position: true, hash: true },
  });
  const previous = last ?? CHAIN_START;
  const { target } = change;
  const entry = {
    position: previous.position + 1,
    id: newId("aud"),
    at: await readClock(database),
    actorKind: actor.kind,
    actorId: actor.id,
    actorName: actor.name,
    action: change.action,
    targetType: target.type,
    targetId: target.id,
    targetName: target.name ?? null,
    tenantId: target.tenantId ?? null,
    reason: change.reason ?? null,
    before: JSON.stringify(change.before ?? null),
    after: JSON.stringify(change.after ?? null),
    previousHash: previous.hash,
  };
  await database.auditEntry.createMany({ data: { ...entry, hash: hashOfEntry(entry) } });
}
