import { TZDate } from "@date-fns/tz";
import { stringify } from "csv-stringify/sync";
import { TIME_ZONE } from "@/lib/limits/windows";

export type CsvValue = string | number | bigint | boolean | Date | null | undefined;

export interface CsvExport<Row> {
  /** Without the extension. */
  filename: string;
  /** Each heading, and how to get its cell from a row. */
  columns: Record<string, (row: Row) => CsvValue>;
  /** Asked for one at a time, as fast as the client downloads. */
  batches: AsyncIterable<Row[]>;
}

// A spreadsheet also runs a formula that follows blanks, or starts with a full-width sign.
const FORMULA_START = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;
const HOUR_MS = 3_600_000;

let offsetOfHour = { hour: Number.NaN, offsetMs: 0 };

/** "2027-01-31 23:30:05" in Brasília, which Excel reads as a date in any language. */
function localTime(at: Date): string {
  const hour = Math.floor(at.getTime() / HOUR_MS);
  // Asking for the zone's offset costs more than all the rest of a row.
  if (hour !== offsetOfHour.hour)
    offsetOfHour = { hour, offsetMs: -new TZDate(at, TIME_ZONE).getTimezoneOffset() * 60_000 };
  return new Date(at.getTime() + offsetOfHour.offsetMs).toISOString().slice(0, 19).replace("T", " ");
}

function cell(value: CsvValue): string {
  if (value instanceof Date) return localTime(value);
  if (typeof value === "number") return String(value).replace(".", ",");
  if (typeof value === "string") return FORMULA_START.test(value) ? `'${value}` : value;
  return String(value ?? "");
}

function lines(rows: CsvValue[][]): Uint8Array {
  const cells = rows.map((row) => row.map(cell));
  // Commas are quoted too: a spreadsheet set to split on them would otherwise start a cell in the middle of a text.
  return Buffer.from(
    stringify(cells, { delimiter: ";", record_delimiter: "windows", quoted_match: /[\r\n\t]|,(?!\d+$)/ }),
  );
}

/** A download as Excel in Brazil expects it: UTF-8 with a byte-order mark, semicolons and decimal commas. */
export function csvResponse<Row>({ filename, columns, batches }: CsvExport<Row>): Response {
  const readers = Object.values(columns);
  const iterator = batches[Symbol.asyncIterator]();
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      controller.enqueue(Buffer.concat([Buffer.from("\uFEFF"), lines([Object.keys(columns)])]));
    },
    async pull(controller) {
      const batch = await iterator.next();
      if (batch.done) controller.close();
      else controller.enqueue(lines(batch.value.map((row) => readers.map((read) => read(row)))));
    },
    async cancel() {
      await iterator.return?.();
    },
  });
  return new Response(body, {
    headers: {
      "Content-Type": "text/csv; charset=utf-8",
      "Content-Disposition": `attachment; filename="${filename.replace(/[^\w.-]/g, "_")}.csv"`,
      "Cache-Control": "no-store",
    },
  });
}
