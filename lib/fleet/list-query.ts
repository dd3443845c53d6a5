import { z } from "zod";
import { payerIdOf } from "@/lib/meter/buckets";
import { parseDocument } from "@/lib/pix/document";
import { type Page, pageQuerySchema } from "@/lib/platform/paging";
import { Prisma } from "@/prisma/generated/client";

export const LIST_WINDOWS = ["24h", "7d", "30d"] as const;
export type ListWindow = (typeof LIST_WINDOWS)[number];

/** These lists can be sorted by figures that move, so their cursor is a position and not a row. */
export const positionQuerySchema = z.object({
  limit: pageQuerySchema.shape.limit,
  cursor: z.coerce
    .number({ error: "must be the nextCursor of an earlier page" })
    .int()
    .min(0)
    .max(1e9)
    .default(0)
    .meta({ description: "The previous page's nextCursor." }),
});
export type PositionQuery = z.output<typeof positionQuerySchema>;

export const searchSchema = z
  .string()
  .trim()
  .max(200)
  .optional()
  .meta({ description: "An id, a payer's CPF or CNPJ in any spelling, or words of a name." });

export const listQuerySchema = positionQuerySchema.extend({
  search: searchSchema,
  window: z.enum(LIST_WINDOWS).default("24h"),
  order: z
    .enum(["asc", "desc"])
    .optional()
    .meta({ description: "Default: names from A, anything else largest first." }),
});

export type CountedPage<Item> = Page<Item> & { total: number };

export function countedPageSchema<Item extends z.ZodType>(item: Item): z.ZodType<CountedPage<z.output<Item>>> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable(), total: z.int() });
}

export function toCountedPage<Item>(items: Item[], total: number, { cursor, limit }: PositionQuery): CountedPage<Item> {
  return { items, nextCursor: cursor + limit < total ? String(cursor + limit) : null, total };
}

/** A text without case or accents, whatever the database's locale. */
function folded(text: Prisma.Sql): Prisma.Sql {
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

/** Takes the list's sortable columns, by name. Ties go to the busiest. */
export function orderBy<Column extends string>(
  columns: Record<Column, string>,
  { sort, order }: { sort: Column; order?: "asc" | "desc" },
): Prisma.Sql {
  const column = Prisma.raw(columns[sort]);
  const direction = Prisma.raw(order ?? (sort === "name" ? "asc" : "desc"));
  if (sort === "created") return Prisma.sql`ORDER BY ${column} ${direction}, id ${direction}`;
  return Prisma.sql`ORDER BY ${sort === "name" ? folded(column) : column} ${direction} NULLS LAST, lookups DESC, id`;
}

/** The figures of one window, from the snapshot `s`, which may be null. */
export function windowTotals(window: ListWindow): Prisma.Sql {
  const figure = (name: string): Prisma.Sql =>
    Prisma.sql`coalesce((s.totals -> ${window} -> ${name})::int, 0) AS ${Prisma.raw(name)}`;
  return Prisma.sql`LATERAL (SELECT ${Prisma.join(FIGURES.map(figure))}) AS figures`;
}

export const figuresSchema = z.object({
  lookups: z.int().meta({ description: "Counted lookups in the window." }),
  unresolved: z.int(),
  transfers: z.int().meta({ description: "Completed payments." }),
  refused: z.int(),
  uncounted: z.int().meta({ description: "Payments' lookups that the policy does not count." }),
});
export const FIGURES = figuresSchema.keyof().options;

export const FIGURE_COLUMNS = {
  name: "name",
  created: '"createdAt"',
  score: "score",
  lookups: "lookups",
  transfers: "transfers",
  refused: "refused",
  usageRatio: "lookups::float8 / greatest(1, transfers)",
  failureRatio: "unresolved::float8 / greatest(1, lookups)",
};
