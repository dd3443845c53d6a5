import type { z } from "zod";
import type { Actor } from "@/lib/auth/actor";
import { requireScope, type Scope } from "@/lib/auth/scope";
import { type LookupItem, type LookupQuery, listLookups, lookupQuerySchema } from "@/lib/lookups/list-lookups";
import { listRefusals, type RefusalItem, refusalQuerySchema } from "@/lib/lookups/list-refusals";
import { type CsvValue, csvResponse } from "@/lib/platform/csv";
import { startGivingWay } from "@/lib/platform/give-way";
import { type Page, type PageQuery, pageQuerySchema } from "@/lib/platform/paging";
import { accountNames } from "./account-names";

/** Few enough to take a few milliseconds, and to be gone before the garbage collector would keep them. */
const BATCH_ROWS = 250;

export const lookupExportQuerySchema = lookupQuerySchema.omit({ limit: true, cursor: true });
export const refusalExportQuerySchema = refusalQuerySchema.omit({ limit: true, cursor: true });

type LogRecord = LookupItem | RefusalItem;
type ListPage<Item> = (page: PageQuery) => Promise<Page<Item>>;

/** Each batch is a query of its own, so that a slow download holds no connection and no snapshot. */
async function* everyPage<Item extends LogRecord>(
  list: ListPage<Item>,
  names: Record<string, string>,
): AsyncGenerator<Item[]> {
  const giveWay = startGivingWay();
  let cursor: PageQuery["cursor"];
  do {
    const { items, nextCursor } = await list({ limit: BATCH_ROWS, cursor });
    const unnamed = items.filter(({ accountId }) => !(accountId in names));
    if (unnamed.length > 0) Object.assign(names, await accountNames(unnamed));
    yield items;
    cursor = pageQuerySchema.shape.cursor.parse(nextCursor ?? undefined);
    await giveWay();
  } while (cursor);
}

/** Headings are the API's field names, so that a script reads the file whatever the reader's language. */
function exportLog<Item extends LogRecord>(
  filename: string,
  ownFields: (keyof Item & string)[],
  list: ListPage<Item>,
): Response {
  const names: Record<string, string> = {};
  const fields = ["origin", "keyType", "maskedKey", ...ownFields, "transactionId", "id"] as const;
  return csvResponse<Item>({
    filename,
    columns: {
      at: (row) => new Date(row.at),
      accountId: (row) => row.accountId,
      accountName: (row) => names[row.accountId],
      ...Object.fromEntries(fields.map((field) => [field, (row: Item) => row[field] as CsvValue])),
    },
    batches: everyPage(list, names),
  });
}

export async function exportLookups(
  actor: Actor,
  scope: Scope,
  filters: Omit<LookupQuery, keyof PageQuery>,
): Promise<Response> {
  await requireScope(actor, scope);
  return exportLog<LookupItem>("lookups", ["outcome", "failure", "counted", "tripMs"], (page) =>
    listLookups(actor, scope, { ...filters, ...page }),
  );
}

export async function exportRefusals(
  actor: Actor,
  scope: Scope,
  filters: z.output<typeof refusalExportQuerySchema>,
): Promise<Response> {
  await requireScope(actor, scope);
  return exportLog<RefusalItem>(
    "refusals",
    ["errorCode", "cause", "rule", "window", "measured", "limit", "retryAfterSeconds", "message"],
    (page) => listRefusals(actor, scope, { ...filters, ...page }),
  );
}
