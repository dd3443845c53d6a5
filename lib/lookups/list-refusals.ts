import { z } from "zod";
import type { Actor } from "@/lib/auth/actor";
import { requireScope, type Scope } from "@/lib/auth/scope";
import { closureSchema } from "@/lib/limits/closures";
import { WINDOW_MS } from "@/lib/limits/windows";
import { readClock } from "@/lib/platform/clock";
import { prisma } from "@/lib/platform/database";
import { afterCursor, type Page, pageQuerySchema, toPage } from "@/lib/platform/paging";
import { RefusalCause } from "@/prisma/generated/enums";
import { periodFields, recordFields } from "./log-fields";

export const refusalSchema = z.object({
  ...recordFields,
  errorCode: z.string(),
  cause: z.enum(RefusalCause),
  message: z.string(),
  rule: closureSchema.shape.rule.nullable(),
  window: closureSchema.shape.window,
  measured: z.number().nullable(),
  limit: z.number().nullable(),
  retryAfterSeconds: z.int(),
  numbers: z
    .object({ lookups: z.int(), unresolved: z.int(), transfers: z.int(), minLookups: z.int().nullable() })
    .nullable()
    .meta({ description: "The cited window as it stood." }),
});
export type RefusalItem = z.infer<typeof refusalSchema>;

export const refusalQuerySchema = pageQuerySchema.extend(periodFields);

/** One row for each 429 of the last 30 days. */
export async function listRefusals(
  actor: Actor,
  scope: Scope,
  { cursor, limit, from, to }: z.output<typeof refusalQuerySchema>,
): Promise<Page<RefusalItem>> {
  await requireScope(actor, scope);
  const edge = new Date((await readClock()).getTime() - WINDOW_MS["30d"]);
  const rows = await prisma().refusal.findMany({
    where: { ...scope, at: { gt: edge, gte: from, lt: to }, ...afterCursor("at", cursor) },
    omit: { tenantId: true, keyHash: true },
    orderBy: [{ at: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  return toPage(
    rows,
    limit,
    (row) => row,
    ({ paymentId, ...row }) => ({ ...row, at: row.at.toISOString(), transactionId: paymentId }) as RefusalItem,
  );
}
