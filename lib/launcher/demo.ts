import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "@/bin/with-lock.js";
import type { Demo } from "@/lib/demo/create-demo";
import { prisma } from "@/lib/platform/database";
import { isSandbox } from "@/lib/providers";
import type { LaunchSettings } from "./settings";

export const demoFile = (settings: LaunchSettings): string => join(settings.BALDE_DATA_DIR, "demo.json");

const allowsDemo = (settings: LaunchSettings): boolean =>
  !settings.DATABASE_URL && !settings.BALDE_OPERATOR_TOKEN && isSandbox();

export const isDemo = (settings: LaunchSettings): boolean => allowsDemo(settings) && existsSync(demoFile(settings));

/** Returns the demo only to the start that created it. */
export async function createDemoIfEmpty(settings: LaunchSettings): Promise<Demo | undefined> {
  if (!allowsDemo(settings)) return undefined;
  return withLock(settings.BALDE_DATA_DIR, "demo", async () => {
    if ((await prisma().tenant.findFirst()) || (await prisma().user.findFirst())) return undefined;
    console.error("Creating the demo: a few tenants and 30 days of their traffic…");
    const { createDemo } = await import("@/lib/demo/create-demo");
    return createDemo((demo) => writeFileSync(demoFile(settings), JSON.stringify(demo, null, 2), { mode: 0o600 }));
  });
}
