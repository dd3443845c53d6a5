import { z } from "zod";
import { typedNumberSchema } from "@/lib/i18n/typed-number";
import { COUNT_LIMITS, recordOf, WINDOW_LIMITS } from "@/lib/limits/policy";
import { limitsSchema, type PartialLimits } from "@/lib/limits/policy-schema";
import { WINDOWS } from "@/lib/limits/windows";
import { kindOf, type Slot } from "./values";

const windowShape = limitsSchema.shape.windows.unwrap().valueType.shape;

function typed(rule: Slot["rule"]): z.ZodOptional<z.ZodType<number>> {
  return typedNumberSchema(kindOf(rule))
    .pipe({ ...limitsSchema.shape, ...windowShape }[rule].unwrap())
    .optional();
}

/** A partial policy's numbers as a form sends them, held to the API's own bounds. */
export const typedLimitsSchema: z.ZodType<PartialLimits> = z.object({
  ...recordOf(COUNT_LIMITS, typed),
  windows: z.partialRecord(z.enum(WINDOWS), z.object(recordOf(WINDOW_LIMITS, typed))).optional(),
});
