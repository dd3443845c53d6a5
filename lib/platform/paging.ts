import { z } from "zod";

const MAX_LIMIT = 500;

/** A row's place in a list that is ordered by time and then by id, newest first. */
export type Cursor = { at: Date; id: string };
export type Page<Item> = { items: Item[]; nextCursor: string | null };

const cursorSchema = z
  .string()
  .meta({ description: "The previous page's nextCursor." })
  .transform((text, context): Cursor => {
    const match = /^(\d{1,14})\.([\w-]{1,64})$/.exec(Buffer.from(text, "base64url").toString());
    if (!match) context.addIssue({ code: "custom", message: "must be the nextCursor of an earlier page" });
    return match ? { at: new Date(Number(match[1])), id: match[2] as string } : z.NEVER;
  });

export const pageQuerySchema = z.object({
  limit: z.coerce.number().int().min(1).max(MAX_LIMIT).default(50).meta({ description: "How many items at most." }),
  cursor: cursorSchema.optional(),
});
export type PageQuery = z.output<typeof pageQuerySchema>;

export function pageSchema<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; nextCursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

/** A Prisma filter for the rows that follow the cursor, where `field` holds their time. */
export function afterCursor(field: string, cursor: Cursor | undefined): { AND: object[] } {
  if (!cursor) return { AND: [] };
  return {
    AND: [{ [field]: { lte: cursor.at } }, { OR: [{ [field]: { lt: cursor.at } }, { id: { lt: cursor.id } }] }],
  };
}

/** Takes `limit + 1` rows: the last one only tells that there is another page. */
export function toPage<Row, Item>(
  rows: Row[],
  limit: number,
  cursorOf: (row: Row) => Cursor,
  present: (row: Row) => Item,
): Page<Item> {
  const last = rows.length > limit ? cursorOf(rows[limit - 1] as Row) : null;
  return {
    items: rows.slice(0, limit).map(present),
    nextCursor: last && Buffer.from(`${last.at.getTime()}.${last.id}`).toString("base64url"),
  };
}
