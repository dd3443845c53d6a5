import { z } from "zod";
import type { Scope } from "@/lib/auth/scope";
import { localTimeSchema } from "@/lib/i18n/local-time";
import { lookupQuerySchema } from "@/lib/lookups/list-lookups";

const MINUTE_MS = 60_000;

/** The filters of the log's page, which its export takes too. */
export const logFiltersSchema = lookupQuerySchema.pick({ origin: true, outcome: true }).extend({
  accountId: z.string().optional(),
  // A key never enters a URL: the page turns it into its hashes first.
  keyHashes: z
    .string()
    .max(200)
    .transform((text) => text.split("."))
    .optional(),
  from: localTimeSchema.optional(),
  // "Until 14:05" includes that minute.
  to: localTimeSchema.transform((start) => new Date(start.getTime() + MINUTE_MS)).optional(),
});

export function logScope(tenantId: string, accountId: string | undefined): Scope {
  return accountId ? { accountId } : { tenantId };
}
