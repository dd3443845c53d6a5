import { resolve } from "node:path";
import { z } from "zod";
import { singleSignOnSettings } from "@/lib/auth/single-sign-on";
import { monitoringSettingsSchema } from "@/lib/monitoring/settings";
import { integerSetting, readSettings, settingsSchema } from "@/lib/platform/config";
import { providerIsLocal, providerSettings } from "@/lib/providers";
import { webhookSettingsSchema } from "@/lib/webhooks/settings";
import { CommandError } from "./command-error";

const launchSchema = settingsSchema
  .partial({ DATABASE_URL: true, BALDE_SECRET: true })
  .extend({
    ...monitoringSettingsSchema.shape,
    ...webhookSettingsSchema.shape,
    PORT: integerSetting(0, 65_535).default(3000),
    BALDE_HOST: z
      .union([z.ipv4(), z.ipv6(), z.hostname()], { error: "must be an address or a host name" })
      .default("127.0.0.1"),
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
    providerSettings();
    singleSignOnSettings();
    if (settings.BALDE_TEST_CLOCK && !providerIsLocal()) {
      throw new Error("BALDE_TEST_CLOCK is only allowed with the sandbox, or with a provider on loopback");
    }
    return settings;
  } catch (error) {
    throw new CommandError((error as Error).message);
  }
}
