import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readClock } from "@/lib/platform/clock";
import { prisma } from "@/lib/platform/database";
import { startInstance } from "../support/instance";
import { scratchFolders } from "../support/scratch";
import { TEST_SETTINGS } from "../support/settings";
import { runBalde } from "./support";

const newFolder = scratchFolders();
const { BALDE_SECRET } = TEST_SETTINGS;

test.each([
  ["PORT", { PORT: "http" }],
  ["BALDE_HOST", { BALDE_HOST: "not a host" }],
  ["BALDE_DATA_DIR", { BALDE_DATA_DIR: "/dev/null/data" }],
  ["DATABASE_URL", { DATABASE_URL: "mysql://localhost/balde", BALDE_SECRET }],
  ["DATABASE_URL", { DATABASE_URL: "postgresql://balde:hunter2@localhost/balde?host=/nonexistent", BALDE_SECRET }],
  ["BALDE_SECRET", { DATABASE_URL: "postgresql://localhost/balde?host=/nonexistent" }],
  ["BALDE_SECRET", { BALDE_SECRET: "hunter2" }],
  ["BALDE_METRICS_TOKEN", { BALDE_METRICS_TOKEN: "hunter2" }],
  ["BALDE_PROVIDER_URL", { BALDE_PROVIDER_URL: "bridge" }],
  ["BALDE_TEST_CLOCK", { BALDE_TEST_CLOCK: "1", BALDE_PROVIDER_URL: "https://bridge.invalid" }],
  ["BALDE_WEBHOOK_ALLOW_CIDRS", { BALDE_WEBHOOK_ALLOW_CIDRS: "everything" }],
  ["BALDE_OIDC_ISSUER", { BALDE_OIDC_CLIENT_ID: "balde" }],
])("a bad %s stops the start with its name, and writes nothing (%#)", async (name, settings) => {
  const BALDE_DATA_DIR = newFolder();
  const { code, output } = await runBalde(["start"], { PORT: "0", BALDE_DATA_DIR, ...settings });
  expect({ code, output }).toEqual({ code: 1, output: expect.stringContaining(name) });
  expect(output).not.toMatch(/hunter2|\n\s+at /);
  expect(readdirSync(BALDE_DATA_DIR)).toEqual([]);
});

test("settings come from .env in the working folder, unless the environment has them", async () => {
  const cwd = newFolder();
  writeFileSync(join(cwd, ".env"), "BALDE_ISPB=1\nPORT=none\n");
  expect(await runBalde(["migrate"], { PORT: "0" }, { cwd })).toEqual({
    code: 1,
    output: "BALDE_ISPB must have 8 digits\n",
  });
});

test("a start with another secret than the database's is refused", async () => {
  const { DATABASE_URL } = process.env;
  expect((await runBalde(["migrate"], { DATABASE_URL, BALDE_SECRET })).code).toBe(0);
  await expect(startInstance({ BALDE_SECRET: `${BALDE_SECRET}!` })).rejects.toThrow("BALDE_SECRET is not the secret");
});

test("a frozen clock outlives a restart only while the test clock is on", async () => {
  const frozenAt = new Date("2099-01-01");
  await prisma().settings.updateMany({ data: { frozenAt } });
  await (await startInstance()).stop();
  expect(await readClock()).toEqual(frozenAt);
  await (await startInstance({ BALDE_TEST_CLOCK: undefined })).stop();
  expect((await readClock()).getFullYear()).toBe(new Date().getFullYear());
});
