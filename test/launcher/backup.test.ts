import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, inject, onTestFinished, test } from "vitest";
import { SANDBOX_KEYS } from "@/lib/providers/sandbox/catalogue";
import { createDatabase } from "../support/cluster";
import { startInstance } from "../support/instance";
import { scratchFolders } from "../support/scratch";
import { TEST_SETTINGS } from "../support/settings";
import { type Account, createAccount, payment, request, runBalde, startEmbedded } from "./support";

const newFolder = scratchFolders();
const original = newFolder();
const file = join(newFolder(), "balde.dump");
const emptyDatabase = () => createDatabase(inject("clusterUrl"), { empty: true });
let account: Account;
let before: Awaited<ReturnType<typeof stateOf>>;
let BALDE_SECRET: string;

async function stateOf(instance, settings) {
  const paths = ["/balance", "/pix/usage", "/pix/lookups", "/pix/out"];
  return {
    answers: await Promise.all(paths.map(async (path) => (await account.ask(instance, path)).body)),
    audit: await runBalde(["audit", "verify"], settings),
  };
}

async function expectSameAndWorking(instance, settings) {
  onTestFinished(instance.stop);
  expect(await stateOf(instance, settings)).toEqual(before);
  expect((await account.ask(instance, "/pix/key/ana@example.com")).body.cached).toBe(true);
  expect((await account.ask(instance, "/pix/out", payment("bia@example.com", 5))).body.status).toBe("COMPLETED");
}

beforeAll(async () => {
  const instance = await startEmbedded(original);
  const clock = { method: "PUT", body: { now: "2099-01-01T12:00:00Z" } };
  await request(instance, TEST_SETTINGS.BALDE_OPERATOR_TOKEN, "/v1/admin/clock", clock);
  account = await createAccount(instance);
  await account.ask(instance, `/pix/key/${SANDBOX_KEYS.notFound}`);
  await account.ask(instance, "/pix/key/ana@example.com");
  await account.ask(instance, "/pix/out", payment("ana@example.com", 19.99));
  before = await stateOf(instance, { BALDE_DATA_DIR: original });
  expect(before.answers[0]).toMatchObject({ available: 80.01 });
  expect(before.answers[1].windows[0]).toMatchObject({ lookups: 2, unresolved: 1, transfers: 1 });
  expect(before.audit.code).toBe(0);

  expect(await runBalde(["backup", file], { BALDE_DATA_DIR: original })).toMatchObject({ code: 0 });
  BALDE_SECRET = readFileSync(join(original, "secret"), "utf8").trim();
  await instance.stop();
});

test("a backup taken while serving restores to the same balances, windows and audit chain", async () => {
  const settings = { BALDE_DATA_DIR: newFolder(), BALDE_SECRET };
  expect(await runBalde(["restore", file], settings)).toMatchObject({ code: 0 });
  await expectSameAndWorking(await startEmbedded(settings.BALDE_DATA_DIR, settings), settings);
});

test("the embedded database moves to a server, and that server can be backed up", async () => {
  const settings = { DATABASE_URL: await emptyDatabase(), BALDE_SECRET };
  expect(await runBalde(["restore", file], settings)).toMatchObject({ code: 0 });
  await expectSameAndWorking(await startInstance(settings), settings);
  expect(await runBalde(["backup", join(newFolder(), "server.dump")], settings)).toMatchObject({ code: 0 });
});

test("a backup is for its owner's eyes, and overwrites nothing", async () => {
  const settings = { BALDE_DATA_DIR: original };
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(await runBalde(["backup", file], settings)).toEqual({ code: 1, output: expect.stringContaining("exists") });
  expect(await runBalde(["restore", file], settings)).toEqual({
    code: 1,
    output: expect.stringContaining("not empty"),
  });
});

test("a backup of a folder with no database is refused, not left empty", async () => {
  const target = join(newFolder(), "nothing.dump");
  expect((await runBalde(["backup", target], { BALDE_DATA_DIR: newFolder() })).code).toBe(1);
  expect(existsSync(target)).toBe(false);
});

test("a damaged backup loads nothing, and a restore without the secret asks for it", async () => {
  const settings = { BALDE_DATA_DIR: newFolder() };
  const cutShort = join(newFolder(), "short.dump");
  writeFileSync(cutShort, readFileSync(file).subarray(0, -200));
  expect((await runBalde(["restore", cutShort], settings)).code).toBe(1);

  const { output } = await runBalde(["restore", file], settings);
  expect(output).toMatch(/^Restored .* Set BALDE_SECRET/);
  expect(await runBalde(["audit", "verify"], { ...settings, BALDE_SECRET })).toEqual(before.audit);
});
