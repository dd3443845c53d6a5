import { z } from "zod";
import { type Page, pageQuerySchema } from "@/lib/platform/paging";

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

export type CountedPage<Item> = Page<Item> & { total: number };

export function countedPageSchema<Item extends z.ZodType>(item: Item): z.ZodType<CountedPage<z.output<Item>>> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable(), total: z.int() });
}

export function toCountedPage<Item>(items: Item[], total: number, { cursor, limit }: PositionQuery): CountedPage<Item> {
  return { items, nextCursor: cursor + limit < total ? String(cursor + limit) : null, total };
}
