import { z } from "zod";
import { WINDOWS } from "@/lib/limits/windows";

export const DEFAULT_WINDOW = "24h";

export const windowQuerySchema = z.object({ window: z.enum(WINDOWS).default(DEFAULT_WINDOW) });
