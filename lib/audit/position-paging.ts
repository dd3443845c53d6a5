import { invalidField } from "@/lib/platform/errors";
import { type Page, type PageQuery, toPage } from "@/lib/platform/paging";

type Positioned = { position: number; at: Date };
type Slice = { where: { position?: { lt: number } }; orderBy: { position: "desc" }; take: number };

/** Pages a table in the order in which it was written, which neither a frozen clock nor a second instance blurs. */
export async function pageByPosition<Row extends Positioned, Item>(
  { limit, cursor }: PageQuery,
  read: (slice: Slice) => Promise<Row[]>,
  present: (row: Row) => Item,
): Promise<Page<Item>> {
  if (cursor && !/^\d{1,9}$/.test(cursor.id)) throw invalidField("cursor", "must be the nextCursor of an earlier page");
  const where = cursor ? { position: { lt: Number(cursor.id) } } : {};
  const rows = await read({ where, orderBy: { position: "desc" }, take: limit + 1 });
  return toPage(rows, limit, (row) => ({ at: row.at, id: String(row.position) }), present);
}
