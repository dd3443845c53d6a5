import { existsSync } from "node:fs";
import { CommandError } from "./command-error";
import { canInstallDebianPackages, findOnPath, installDebianPackage, installHint } from "./system-programs";

const ON_MACOS = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

export function findChromium(): string | undefined {
  return (
    process.env.CHROMIUM_PATH ??
    findOnPath("chromium", "chromium-browser", "google-chrome") ??
    (existsSync(ON_MACOS) ? ON_MACOS : undefined)
  );
}

export async function ensureChromium(): Promise<void> {
  if (findChromium()) return;
  if (canInstallDebianPackages()) return installDebianPackage("chromium");
  const hint = installHint({ debian: "chromium", fedora: "chromium", homebrew: "--cask google-chrome" });
  throw new CommandError(`The browser tests need Chromium. Set CHROMIUM_PATH, or install it:\n\n  ${hint}`);
}
