import { defineConfig } from "vitest/config";

const settings = "test/support/setup-settings.ts";
const withDatabase = {
  globalSetup: "test/support/global-setup.ts",
  setupFiles: [settings, "test/support/setup-database.ts"],
};

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    // Generous, so that a slow machine is never the reason for a failure. A hook may have to wait for a build.
    testTimeout: 180_000,
    hookTimeout: 900_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
    // These import Next's entry points without an extension, which only a bundler resolves.
    server: { deps: { inline: ["next-intl", "nuqs"] } },
    projects: [
      {
        extends: true,
        test: { name: "unit", include: ["{lib,components,bench}/**/*.test.{ts,tsx}"], setupFiles: [settings] },
      },
      {
        extends: true,
        test: { name: "database", include: ["test/**/*.test.ts"], exclude: ["test/release/**"], ...withDatabase },
      },
      { extends: true, test: { name: "release", include: ["test/release/*.test.ts"], ...withDatabase } },
    ],
  },
});
