import { resolve } from "node:path";
import { z } from "zod";
import { singleSignOnSettings } from "@/lib/auth/single-sign-on";
import { monitoringSettingsSchema } from "@/lib/monitoring/settings";
import { integerSetting, readSettings, settingsSchema } from "@/lib/platform/config";
import { readProviderSettings } from "@/lib/providers/settings";
import { CommandError } from "./command-error";

const launchSchema = settingsSchema
  .partial({ DATABASE_URL: true, BALDE_SECRET: true })
  .extend({
    ...monitoringSettingsSchema.shape,
    PORT: integerSetting(0, 65_535).default(3000),
    BALDE_HOST: z.string().trim().default("127.0.0.1"),
    BALDE_DATA_DIR: z
      .string()
      .default(".balde")
      .transform((path) => resolve(path)),
  })
  .refine((settings) => settings.BALDE_SECRET || !settings.DATABASE_URL, {
    path: ["BALDE_SECRET"],
    error: "is required with DATABASE_URL. Make one with: openssl rand -base64 32",
  });

export type LaunchSettings = z.output<typeof launchSchema>;

/** Checks every setting before anything is started or written. */
export function readLaunchSettings(): LaunchSettings {
  try {
    const settings = readSettings(launchSchema);
    readProviderSettings();
    singleSignOnSettings();
    return settings;
  } catch (error) {
    throw new CommandError((error as Error).message);
  }
}
