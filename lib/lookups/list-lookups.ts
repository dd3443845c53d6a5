import { z } from "zod";
import type { Actor } from "@/lib/auth/actor";
import { requireScope, type Scope, within } from "@/lib/auth/scope";
import { parseKey } from "@/lib/pix/key";
import { pool } from "@/lib/platform/database";
import { type Page, pageQuerySchema, toPage } from "@/lib/platform/paging";
import { textSchema } from "@/lib/platform/validation";
import { Prisma } from "@/prisma/generated/client";
import { LookupOrigin, LookupOutcome, TripFailure } from "@/prisma/generated/enums";
import { periodFields, recordFields } from "./log-fields";
import { hashKey } from "./recorded-key";

export const lookupSchema = z.object({
  ...recordFields,
  outcome: z.enum(LookupOutcome),
  failure: z.enum(TripFailure).nullable().meta({ description: "Why the outcome is ERROR." }),
  counted: z.boolean(),
  tripMs: z.int().nullable(),
});
export type LookupItem = z.infer<typeof lookupSchema>;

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
    within(scope),
    cursor && Prisma.sql`(at, id) < (from_epoch_ms(${cursor.at.getTime()}), ${cursor.id})`,
    origin && Prisma.sql`origin = ${origin}::lookup_origin`,
    outcome && Prisma.sql`outcome = ${outcome}::lookup_outcome`,
    keyHashes && Prisma.sql`key_hash = ANY (${keyHashes}::text[])`,
    from && Prisma.sql`at >= from_epoch_ms(${from.getTime()})`,
    to && Prisma.sql`at < from_epoch_ms(${to.getTime()})`,
  ].filter((condition) => condition !== undefined);
  // Not through Prisma, whose decoding of each cell would be a third of an export's time.
  const { text, values } = Prisma.sql`
    SELECT id, account_id AS "accountId", epoch_ms(at) AS ms, origin::text, outcome::text, failure::text, counted,
      key_type::text AS "keyType", masked_key AS "maskedKey", payment_id AS "transactionId", trip_ms AS "tripMs"
    FROM lookup_log WHERE ${Prisma.join(conditions, " AND ")} ORDER BY at DESC, id DESC LIMIT ${limit + 1}`;
  const { rows } = await pool().query<Row>(text, values);
  return toPage(
    rows,
    limit,
    ({ ms, id }) => ({ at: new Date(ms), id }),
    ({ id, ms, ...rest }) => ({ id, at: new Date(ms).toISOString(), ...rest }),
  );
}
