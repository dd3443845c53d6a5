import { z } from "zod";
import { payerIdOf } from "@/lib/meter/buckets";
import { parseDocument } from "@/lib/pix/document";
import { Prisma } from "@/prisma/generated/client";

export const searchSchema = z
  .string()
  .trim()
  .max(200)
  .optional()
  .meta({ description: "An id, a payer's CPF or CNPJ in any spelling, or words of a name." });

/** A text without case or accents, whatever the database's locale. */
export function folded(text: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`lower(regexp_replace(normalize(${text}, NFD), '[\\u0300-\\u036f]', '', 'g'))`;
}

/** A condition on the tenant `t` and the account `a`, which may be null. */
export function matchesSearch(search: string | undefined): Prisma.Sql {
  if (!search) return Prisma.sql`true`;
  const document = parseDocument(search)?.document;
  const words = search.split(/\s+/).map((word) => `%${word.replace(/[\\%_]/g, "\\$&")}%`);
  return Prisma.sql`(${search} IN (t.id, a.id) OR a.payer_id = ${document ? payerIdOf(document) : null}
    OR ${folded(Prisma.sql`concat(a.name, ' ', t.name)`)}
      LIKE ALL (ARRAY(SELECT ${folded(Prisma.sql`word`)} FROM unnest(${words}::text[]) AS word)))`;
}
