import type { z } from "zod";
import type { Actor } from "@/lib/auth/actor";
import { requireScope, type Scope } from "@/lib/auth/scope";
import { type LookupItem, type LookupQuery, listLookups, lookupQuerySchema } from "@/lib/lookups/list-lookups";
import { listRefusals, type RefusalItem, refusalQuerySchema } from "@/lib/lookups/list-refusals";
import { type CsvValue, csvResponse } from "@/lib/platform/csv";
import { type Page, type PageQuery, pageQuerySchema } from "@/lib/platform/paging";
import { accountNames } from "./account-names";

const BATCH_ROWS = 1000;

export const lookupExportQuerySchema = lookupQuerySchema.omit({ limit: true, cursor: true });
export const refusalExportQuerySchema = refusalQuerySchema.omit({ limit: true, cursor: true });

type LogRecord = LookupItem | RefusalItem;
type Named<Item> = Item & { accountName: string | undefined };

/** Each batch is a query of its own, so that a slow download holds no connection and no snapshot. */
async function* everyPage<Item extends LogRecord>(
  list: (page: PageQuery) => Promise<Page<Item>>,
): AsyncGenerator<Named<Item>[]> {
  const names: Record<string, string> = {};
  let cursor: PageQuery["cursor"];
  do {
    const { items, nextCursor } = await list({ limit: BATCH_ROWS, cursor });
    const unnamed = items.filter(({ accountId }) => !(accountId in names));
    if (unnamed.length > 0) Object.assign(names, await accountNames(unnamed));
    yield items.map((item) => ({ ...item, accountName: names[item.accountId] }));
    cursor = pageQuerySchema.shape.cursor.parse(nextCursor ?? undefined);
  } while (cursor);
}

/** Headings are the API's field names, so that a script reads the file whatever the reader's language. */
function columnsOf<Item extends LogRecord>(
  ...fields: (keyof Item & string)[]
): Record<string, (row: Named<Item>) => CsvValue> {
  const names = [
    "accountId",
    "accountName",
    "origin",
    "keyType",
    "maskedKey",
    ...fields,
    "transactionId",
    "id",
  ] as const;
  return {
    at: (row) => new Date(row.at),
    ...Object.fromEntries(names.map((name) => [name, (row: Named<Item>) => row[name] as CsvValue])),
  };
}

export async function exportLookups(
  actor: Actor,
  scope: Scope,
  filters: Omit<LookupQuery, keyof PageQuery>,
): Promise<Response> {
  await requireScope(actor, scope);
  return csvResponse({
    filename: "lookups",
    columns: columnsOf<LookupItem>("outcome", "failure", "counted", "tripMs"),
    batches: everyPage((page) => listLookups(actor, scope, { ...filters, ...page })),
  });
}

export async function exportRefusals(
  actor: Actor,
  scope: Scope,
  filters: z.output<typeof refusalExportQuerySchema>,
): Promise<Response> {
  await requireScope(actor, scope);
  return csvResponse({
    filename: "refusals",
    columns: columnsOf<RefusalItem>(
      "errorCode",
      "cause",
      "rule",
      "window",
      "measured",
      "limit",
      "retryAfterSeconds",
      "message",
    ),
    batches: everyPage((page) => listRefusals(actor, scope, { ...filters, ...page })),
  });
}
