import { z } from "zod";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { payerIdOf } from "@/lib/meter/buckets";
import { parseDocument } from "@/lib/pix/document";
import { csvResponse } from "@/lib/platform/csv";
import { prisma } from "@/lib/platform/database";
import { type Page, type PageQuery, pageQuerySchema } from "@/lib/platform/paging";
import { textSchema, timeSchema } from "@/lib/platform/validation";
import type { AuditEntry, Prisma } from "@/prisma/generated/client";
import { pageByPosition } from "./position-paging";

const EXPORT_BATCH = 1000;

export const auditFilterSchema = z
  .object({
    targetId: textSchema(200).meta({ description: "An id, `fleet`, `institution`, or a bucket's CPF or CNPJ." }),
    tenantId: textSchema(200).meta({ description: "Everything about this tenant, its accounts, keys and users." }),
    action: textSchema(200).meta({ description: "An action, or a family of them such as `api_key`." }),
    search: textSchema(200).meta({ description: "An id, a document, or part of an operator, a name or a reason." }),
    from: timeSchema,
    to: timeSchema.meta({ description: "Exclusive." }),
  })
  .partial();
export type AuditFilter = z.output<typeof auditFilterSchema>;

export const auditQuerySchema = auditFilterSchema.extend(pageQuerySchema.shape);

export const auditItemSchema = z.object({
  id: z.string(),
  position: z.int(),
  at: z.iso.datetime(),
  operator: z.string().nullable().meta({ description: "Null when the tenant made the change itself." }),
  integrator: z.string().nullable().meta({ description: "The tenant's user or API key that made the change." }),
  action: z.string(),
  targetType: z.string(),
  targetId: z.string(),
  targetName: z.string().nullable(),
  tenantId: z.string().nullable(),
  reason: z.string().nullable(),
  before: z.unknown(),
  after: z.unknown(),
  hash: z.string(),
});
export type AuditItem = z.infer<typeof auditItemSchema>;

function present({
  actorKind,
  actorId: _actorId,
  actorName,
  previousHash: _previous,
  ...entry
}: AuditEntry): AuditItem {
  return {
    ...entry,
    at: entry.at.toISOString(),
    operator: actorKind === "operator" ? actorName : null,
    integrator: actorKind === "operator" ? null : actorName,
    before: JSON.parse(entry.before),
    after: JSON.parse(entry.after),
  };
}

/** The log knows a bucket by its document's hash. */
function storedId(idOrDocument: string): string {
  const parsed = parseDocument(idOrDocument);
  return parsed ? payerIdOf(parsed.document) : idOrDocument;
}

function matching(search: string): Prisma.AuditEntryWhereInput[] {
  const part = { contains: search.replace(/[\\%_]/g, "\\$&"), mode: "insensitive" } as const;
  return [
    { targetId: storedId(search) },
    { tenantId: search },
    { actorName: part },
    { targetName: part },
    { reason: part },
  ];
}

function whereOf({ targetId, tenantId, action, search, from, to }: AuditFilter): Prisma.AuditEntryWhereInput {
  return {
    targetId: targetId && storedId(targetId),
    tenantId,
    at: { gte: from, lt: to },
    AND: [
      action ? { OR: [{ action }, { action: { startsWith: `${action}.` } }] } : {},
      search ? { OR: matching(search) } : {},
    ],
  };
}

export async function listAudit(actor: Actor, query: AuditFilter & PageQuery): Promise<Page<AuditItem>> {
  requireOperator(actor, "viewer");
  return pageByPosition(
    query,
    (slice) => prisma().auditEntry.findMany({ ...slice, where: { ...whereOf(query), ...slice.where } }),
    present,
  );
}

async function* batchesOf(filter: AuditFilter): AsyncGenerator<AuditEntry[]> {
  let before: number | undefined;
  for (;;) {
    const entries = await prisma().auditEntry.findMany({
      where: { ...whereOf(filter), position: { lt: before } },
      orderBy: { position: "desc" },
      take: EXPORT_BATCH,
    });
    if (entries.length === 0) return;
    yield entries;
    before = entries.at(-1)?.position;
  }
}

export function exportAudit(actor: Actor, filter: AuditFilter): Response {
  requireOperator(actor, "viewer");
  const fields = [
    ...["position", "id", "at", "actorKind", "actorId", "actorName", "action", "targetType", "targetId"],
    ...["targetName", "tenantId", "reason", "before", "after", "previousHash", "hash"],
  ] as (keyof AuditEntry)[];
  return csvResponse<AuditEntry>({
    filename: "audit",
    columns: Object.fromEntries(fields.map((field) => [field, (entry: AuditEntry) => entry[field]])),
    batches: batchesOf(filter),
  });
}
