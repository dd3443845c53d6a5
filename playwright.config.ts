import { defineConfig } from "@playwright/test";
import { findChromium } from "./lib/launcher/chromium";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/support/global-setup.ts",
  // One server and one demo for all files. A test that changes something makes its own tenant.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    // Set by the global set-up before the workers load this file.
    baseURL: process.env.E2E_URL,
    locale: "pt-BR",
    actionTimeout: 60_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findChromium() },
  },
});
