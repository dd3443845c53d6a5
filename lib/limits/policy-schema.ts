import { z } from "zod";
import { WINDOWS } from "./windows";

const MAX_LIMIT = 1e9;

const count = z.int().min(1).max(MAX_LIMIT);

const windowLimitsSchema = z
  .strictObject({
    minLookups: count,
    maxUsageRatio: z.number().min(1).max(MAX_LIMIT),
    maxFailureRatio: z.number().gt(0).max(1),
  })
  .partial();

/** A tightening: a partial policy without `enforceOnPixOut`. */
export const limitsSchema = z
  .strictObject({
    maxLookupsPerMinute: count,
    maxNotFoundPer5min: count,
    maxLookupsPerDay: count,
    windows: z.partialRecord(z.enum(WINDOWS), windowLimitsSchema),
  })
  .partial();

export const policySchema = limitsSchema.extend({
  enforceOnPixOut: z
    .union([z.boolean(), z.iso.datetime({ offset: true })], { error: "must be true, false or an ISO 8601 time" })
    .optional(),
});

export type PartialLimits = z.infer<typeof limitsSchema>;
export type PartialPolicy = z.infer<typeof policySchema>;
