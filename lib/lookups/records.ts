import type { Origin, Outcome } from "@/lib/limits/totals";
import type { Sql } from "@/lib/platform/database";
import type { TripFailure } from "@/prisma/generated/enums";
import type { RecordedKey } from "./recorded-key";
import type { Refusal } from "./refusal";

/** Who asked about which key. */
export type Asking = RecordedKey & { tenantId: string; accountId: string; origin: Origin; paymentId: string | null };

/** Times are epoch milliseconds. */
export type LookupRow = Asking & {
  id: string;
  at: number;
  outcome: Outcome;
  failure: TripFailure | null;
  counted: boolean;
  tripMs: number | null;
};

export type RefusalRow = Asking & Refusal & { id: string; at: number };

const INSERT_LOOKUPS = {
  name: "insert-lookups",
  text: `
    INSERT INTO lookups (id, tenant_id, account_id, at, origin, outcome, failure, counted, key_type, masked_key,
      key_hash, range_hash, payment_id, trip_ms)
    SELECT id, "tenantId", "accountId", from_epoch_ms(at), origin, outcome, failure, counted, "keyType", "maskedKey",
      "keyHash", "rangeHash", "paymentId", "tripMs"
    FROM json_to_recordset($1::json) AS lookup (id text, "tenantId" text, "accountId" text, at float8,
      origin lookup_origin, outcome lookup_outcome, failure trip_failure, counted boolean, "keyType" key_type,
      "maskedKey" text, "keyHash" text, "rangeHash" text, "paymentId" text, "tripMs" int)`,
};

const INSERT_REFUSALS = {
  name: "insert-refusals",
  text: `
    INSERT INTO refusals (id, tenant_id, account_id, at, origin, cause, error_code, message, rule, window_name, measured,
      limit_value, retry_after_seconds, numbers, key_type, masked_key, key_hash, payment_id)
    SELECT id, "tenantId", "accountId", from_epoch_ms(at), origin, cause, "errorCode", message, rule, "window", measured,
      "limit", "retryAfterSeconds", numbers, "keyType", "maskedKey", "keyHash", "paymentId"
    FROM json_to_recordset($1::json) AS refusal (id text, "tenantId" text, "accountId" text, at float8,
      origin lookup_origin, cause refusal_cause, "errorCode" text, message text, rule text, "window" text,
      measured float8, "limit" float8, "retryAfterSeconds" int, numbers jsonb, "keyType" key_type, "maskedKey" text,
      "keyHash" text, "paymentId" text)`,
};

export function insertLookups(sql: Sql, rows: LookupRow[]): Promise<unknown> {
  return sql(INSERT_LOOKUPS, [JSON.stringify(rows)]);
}

export function insertRefusals(sql: Sql, rows: RefusalRow[]): Promise<unknown> {
  return sql(INSERT_REFUSALS, [JSON.stringify(rows)]);
}
