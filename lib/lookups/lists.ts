import { z } from "zod";
import { reachAccount, requireTenant } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { closureSchema } from "@/lib/limits/closures";
import { WINDOW_MS } from "@/lib/limits/windows";
import { KEY_TYPES, parseKey } from "@/lib/pix/key";
import { readClock } from "@/lib/platform/clock";
import { prisma } from "@/lib/platform/database";
import { afterCursor, type Page, pageQuerySchema, toPage } from "@/lib/platform/paging";
import { textSchema, timeSchema } from "@/lib/platform/validation";
import { Prisma } from "@/prisma/generated/client";
import { LookupOrigin, LookupOutcome, RefusalCause, TripFailure } from "@/prisma/generated/enums";
import { hashKey } from "./recorded-key";

/** One account, or every account of a tenant. */
export type Scope = { accountId: string } | { tenantId: string };

export async function requireScope(actor: Actor, scope: Scope): Promise<void> {
  if ("accountId" in scope) await reachAccount(actor, scope.accountId);
  else requireTenant(actor, scope.tenantId, "read");
}

const recordFields = {
  id: z.string(),
  accountId: z.string(),
  at: z.iso.datetime(),
  origin: z.enum(LookupOrigin),
  keyType: z.enum(KEY_TYPES).nullable(),
  maskedKey: z.string(),
  transactionId: z.string().nullable().meta({ description: "The payment that asked, if one did." }),
};

export const lookupSchema = z.object({
  ...recordFields,
  outcome: z.enum(LookupOutcome),
  failure: z.enum(TripFailure).nullable().meta({ description: "Why the outcome is ERROR." }),
  counted: z.boolean(),
  tripMs: z.int().nullable(),
});
export type LookupItem = z.infer<typeof lookupSchema>;

const periodFields = {
  from: timeSchema.optional().meta({ description: "Only from this time on." }),
  to: timeSchema.optional().meta({ description: "Only before this time." }),
};

export const lookupQuerySchema = pageQuerySchema.extend({
  origin: z.enum(LookupOrigin).optional(),
  outcome: z.enum(LookupOutcome).optional(),
  key: textSchema(200).optional().meta({ description: "A key in any spelling; it is matched by its hash." }),
  ...periodFields,
});
export type LookupQuery = z.output<typeof lookupQuerySchema> & { keyHashes?: string[] };

/** Every key that the text could mean: eleven digits may be a CPF, a phone, or a malformed key as it was sent. */
export function keyHashesOf(text: string): string[] {
  const readings = [parseKey(text), parseKey(text, "PHONE")].flatMap((key) => (key.type ? [key.key] : []));
  return [...new Set([...readings, text.trim()])].map(hashKey);
}

type Row = Omit<LookupItem, "at"> & { ms: number };

export async function listLookups(actor: Actor, scope: Scope, query: LookupQuery): Promise<Page<LookupItem>> {
  await requireScope(actor, scope);
  const { cursor, origin, outcome, from, to, limit } = query;
  const keyHashes = query.key ? keyHashesOf(query.key) : query.keyHashes;
  const conditions = [
    "accountId" in scope ? Prisma.sql`account_id = ${scope.accountId}` : Prisma.sql`tenant_id = ${scope.tenantId}`,
    cursor && Prisma.sql`(at, id) < (from_epoch_ms(${cursor.at.getTime()}), ${cursor.id})`,
    origin && Prisma.sql`origin = ${origin}::lookup_origin`,
    outcome && Prisma.sql`outcome = ${outcome}::lookup_outcome`,
    keyHashes && Prisma.sql`key_hash = ANY (${keyHashes}::text[])`,
    from && Prisma.sql`at >= from_epoch_ms(${from.getTime()})`,
    to && Prisma.sql`at < from_epoch_ms(${to.getTime()})`,
  ].filter((condition) => condition !== undefined);
  const rows = await prisma().$queryRaw<Row[]>`
    SELECT id, account_id AS "accountId", epoch_ms(at) AS ms, origin::text, outcome::text, failure::text, counted,
      key_type::text AS "keyType", masked_key AS "maskedKey", payment_id AS "transactionId", trip_ms AS "tripMs"
    FROM lookup_log WHERE ${Prisma.join(conditions, " AND ")} ORDER BY at DESC, id DESC LIMIT ${limit + 1}`;
  return toPage(
    rows,
    limit,
    ({ ms, id }) => ({ at: new Date(ms), id }),
    ({ id, ms, ...rest }) => ({ id, at: new Date(ms).toISOString(), ...rest }),
  );
}

export const refusalSchema = z.object({
  ...recordFields,
  errorCode: z.string(),
  cause: z.enum(RefusalCause),
  message: z.string(),
  rule: closureSchema.shape.rule.nullable(),
  window: closureSchema.shape.window,
  measured: z.number().nullable(),
  limit: z.number().nullable(),
  retryAfterSeconds: z.int(),
  numbers: z
    .object({ lookups: z.int(), unresolved: z.int(), transfers: z.int(), minLookups: z.int().nullable() })
    .nullable()
    .meta({ description: "The cited window as it stood." }),
});
export type RefusalItem = z.infer<typeof refusalSchema>;

export const refusalQuerySchema = pageQuerySchema.extend(periodFields);

/** One row for each 429 of the last 30 days. */
export async function listRefusals(
  actor: Actor,
  scope: Scope,
  { cursor, limit, from, to }: z.output<typeof refusalQuerySchema>,
): Promise<Page<RefusalItem>> {
  await requireScope(actor, scope);
  const edge = new Date((await readClock()).getTime() - WINDOW_MS["30d"]);
  const rows = await prisma().refusal.findMany({
    where: { ...scope, at: { gt: edge, gte: from, lt: to }, ...afterCursor("at", cursor) },
    omit: { tenantId: true, keyHash: true },
    orderBy: [{ at: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  return toPage(
    rows,
    limit,
    (row) => row,
    ({ paymentId, ...row }) => ({ ...row, at: row.at.toISOString(), transactionId: paymentId }) as RefusalItem,
  );
}
