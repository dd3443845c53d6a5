import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

/** The checkout, or the installed package, whose bundle in dist/cli is as deep as this file. */
export const PACKAGE_ROOT = resolve(import.meta.dirname, "../..");

export const IS_CHECKOUT = existsSync(join(PACKAGE_ROOT, "bin/balde.ts"));
