import { z } from "zod";
import { settingsSchema } from "@/lib/platform/config";
import { LOG_LEVELS } from "@/lib/platform/log";

export const monitoringSettingsSchema = z.object({
  BALDE_METRICS_TOKEN: settingsSchema.shape.BALDE_SECRET.optional(),
  BALDE_LOG_LEVEL: z.enum(LOG_LEVELS, { error: `must be one of ${LOG_LEVELS.join(", ")}` }).optional(),
});
