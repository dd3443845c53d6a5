import { rm } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { withLock } from "@/bin/with-lock.js";
import { buildInto, PACKAGED_BUILD } from "./build";
import { PACKAGE_ROOT } from "./package-root";

/** What Next writes for its own next build, or for tracing. */
const NOT_SHIPPED = ["cache", "diagnostics", "trace", "trace-build", "types"];

/** Fills dist/ with all that an installed package runs, so that it needs no compiler. */
export function buildPackage(): Promise<void> {
  return withLock(PACKAGE_ROOT, "package", async () => {
    await rm(join(PACKAGE_ROOT, "dist"), { recursive: true, force: true });
    // Turbopack reaches external packages through symbolic links, which `npm pack` leaves out.
    await buildInto(PACKAGED_BUILD, "--webpack");
    for (const name of NOT_SHIPPED)
      await rm(join(PACKAGE_ROOT, PACKAGED_BUILD, name), { recursive: true, force: true });
    await build({
      absWorkingDir: PACKAGE_ROOT,
      entryPoints: ["bin/balde.ts"],
      outdir: "dist/cli",
      bundle: true,
      splitting: true,
      packages: "external",
      platform: "node",
      format: "esm",
      target: "node20",
    });
  });
}
