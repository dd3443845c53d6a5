import { z } from "zod";
import { Prisma } from "@/prisma/generated/client";
import { positionQuerySchema } from "./counted-page";
import { folded, searchSchema } from "./search";

export const LIST_WINDOWS = ["24h", "7d", "30d"] as const;
export type ListWindow = (typeof LIST_WINDOWS)[number];

export const listQuerySchema = positionQuerySchema.extend({
  search: searchSchema,
  window: z.enum(LIST_WINDOWS).default("24h"),
  order: z
    .enum(["asc", "desc"])
    .optional()
    .meta({ description: "Default: names from A, anything else largest first." }),
});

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
