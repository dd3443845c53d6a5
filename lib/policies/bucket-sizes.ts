import { z } from "zod";
import { reasonSchema, recordAudit } from "@/lib/audit/record-audit";
import { requireOperator } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { type Bucket, newPayerBucket, refilled } from "@/lib/limits/bucket";
import { INSTITUTION, payerIdOf, readBucket, resizeBucket } from "@/lib/meter/buckets";
import { openDocument } from "@/lib/meter/payer-document";
import { wakePayments } from "@/lib/payments/wake";
import { parseDocument } from "@/lib/pix/document";
import { readClock } from "@/lib/platform/clock";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { type Page, type PageQuery, toPage } from "@/lib/platform/paging";
import { maskedDocument } from "@/lib/tenants/masked-document";

export const sizeSchema = z.int().min(1).max(1e9);
export const bucketChangeSchema = z.strictObject({
  capacity: sizeSchema,
  refillPerMinute: sizeSchema,
  reason: reasonSchema,
});

export const bucketLevelSchema = z.object({ tokens: z.int(), capacity: z.int(), refillPerMinute: z.int() });
export type BucketLevel = z.infer<typeof bucketLevelSchema>;

export const payerBucketSchema = bucketLevelSchema.extend({
  document: z.string(),
  accounts: z.array(z.object({ id: z.string(), name: z.string() })).meta({ description: "Up to three." }),
  accountCount: z.int(),
});
export type PayerBucket = z.infer<typeof payerBucketSchema>;

const levelOf = ({ tokens, capacity, refillPerMinute }: Bucket): BucketLevel => ({ tokens, capacity, refillPerMinute });

function canonicalOwner(owner: string): string {
  const canonical = owner === INSTITUTION ? owner : parseDocument(owner)?.document;
  if (canonical) return canonical;
  throw new BaldeError("invalid_request", "document: must be a valid CPF or CNPJ", {
    field: "document",
    reason: "not_a_payer_document",
  });
}

/** `owner` is "institution", or a document in any spelling. A document needs no account to be given a size. */
export async function setBucket(
  actor: Actor,
  owner: string,
  { reason, ...size }: z.output<typeof bucketChangeSchema>,
): Promise<BucketLevel> {
  requireOperator(actor, "operator");
  const canonical = canonicalOwner(owner);
  const payerId = canonical === INSTITUTION ? undefined : payerIdOf(canonical);
  return prisma().$transaction(async (database) => {
    const { before, after } = await resizeBucket(database, canonical, size);
    await wakePayments(database, { payerId });
    await recordAudit(database, actor, {
      action: "bucket.set",
      target: { type: "bucket", id: payerId ?? INSTITUTION, name: payerId && maskedDocument(canonical) },
      reason,
      before: levelOf(before),
      after: levelOf(after),
    });
    return levelOf(after);
  });
}

export async function readBucketLevel(actor: Actor, owner: string): Promise<BucketLevel> {
  requireOperator(actor, "viewer");
  const canonical = canonicalOwner(owner);
  const stored = await readBucket(canonical === INSTITUTION ? INSTITUTION : payerIdOf(canonical));
  return levelOf(stored ?? newPayerBucket(canonical.length === 11 ? "CPF" : "CNPJ"));
}

/** The payers with an account whose bucket was given a size. */
export async function listResizedBuckets(actor: Actor, { limit, cursor }: PageQuery): Promise<Page<PayerBucket>> {
  requireOperator(actor, "viewer");
  const [cpf, cnpj] = [newPayerBucket("CPF"), newPayerBucket("CNPJ")];
  const now = await readClock();
  // A CPF at the central bank's size looks like a new CNPJ, so the size alone does not tell.
  const resized = await prisma().$queryRaw<{ id: string }[]>`
    SELECT id FROM buckets
    WHERE id > ${cursor?.id ?? ""} AND EXISTS (SELECT FROM accounts WHERE payer_id = buckets.id) AND (
      (capacity, refill_per_minute) NOT IN
        ((${cpf.capacity}, ${cpf.refillPerMinute}), (${cnpj.capacity}, ${cnpj.refillPerMinute}))
      OR EXISTS (SELECT FROM audit_entries WHERE target_id = buckets.id))
    ORDER BY id LIMIT ${limit + 1}`;
  const rows = await prisma().bucket.findMany({
    where: { id: { in: resized.map(({ id }) => id) } },
    include: {
      accounts: { select: { id: true, name: true, sealedDocument: true }, orderBy: { id: "asc" }, take: 3 },
      _count: true,
    },
    orderBy: { id: "asc" },
  });
  return toPage(
    rows,
    limit,
    ({ id }) => ({ at: now, id }),
    ({ accounts, _count, ...bucket }) => ({
      ...levelOf(refilled({ ...bucket, refillFrom: bucket.refillFrom?.getTime() ?? null }, now.getTime())),
      document: openDocument(accounts[0]?.sealedDocument as string),
      accounts: accounts.map(({ id, name }) => ({ id, name })),
      accountCount: _count.accounts,
    }),
  );
}
