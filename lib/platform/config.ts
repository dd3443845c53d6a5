import { z } from "zod";
import { processWide } from "./process-wide";

export function integerSetting(min: number, max: number): z.ZodType<number> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error });
}

const longSecret = z.string({ error: "is required" }).min(32, { error: "must have 32 characters or more" });

export const settingsSchema = z.object({
  DATABASE_URL: z.url({ protocol: /^postgres(ql)?$/, error: "must be a postgresql:// address" }),
  BALDE_SECRET: longSecret,
  BALDE_OPERATOR_TOKEN: longSecret.optional(),
  BALDE_PROVIDER_TIMEOUT_MS: integerSetting(1, 120_000).default(10_000),
  BALDE_ISPB: z
    .string()
    .regex(/^\d{8}$/, { error: "must have 8 digits" })
    .default("99999999"),
  BALDE_REQUESTS_PER_SECOND: integerSetting(1, 1e9).default(500),
  BALDE_TEST_CLOCK: z.stringbool({ error: "must be 1 or 0" }).default(false),
});

export type Config = z.infer<typeof settingsSchema>;

/** Reads settings from the environment, where an empty value is an unset one. The error names each bad setting. */
export function readSettings<Schema extends z.ZodType>(
  schema: Schema,
  env: Record<string, string | undefined> = process.env,
): z.output<Schema> {
  const result = schema.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value?.trim())));
  if (result.success) return result.data;
  throw new Error(result.error.issues.map((issue) => `${issue.path.join(".")} ${issue.message}`.trim()).join("\n"));
}

export const config: () => Config = processWide("config", () => readSettings(settingsSchema));
