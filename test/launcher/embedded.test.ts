import { spawnSync } from "node:child_process";
import { chownSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "@/lib/launcher/package-root";
import { isRoot } from "@/lib/launcher/system-programs";
import { spawnBalde, whenServing } from "../support/instance";
import { scratchFolders } from "../support/scratch";
import { TEST_SETTINGS } from "../support/settings";
import {
  createAccount,
  isPostgresRunning,
  NOBODY,
  pidFileOf,
  postgresOf,
  readiness,
  runBalde,
  startEmbedded,
} from "./support";

const newFolder = scratchFolders();

test("the database and the secret are private, even under a folder that only its owner can enter", async () => {
  const directory = join(newFolder(), "a folder with spaces, and a path too long for a socket ".repeat(3), "data");
  const instance = await startEmbedded(directory);
  const { pid, socketDirectory, tcpAddress } = postgresOf(directory);
  const permissions = (path) => statSync(path).mode & 0o777;

  expect(await readiness(instance)).toBe(200);
  expect(tcpAddress).toBe("");
  expect([directory, socketDirectory, join(directory, "secret")].map(permissions)).toEqual([0o700, 0o700, 0o600]);
  expect(statSync(pidFileOf(directory)).uid, `the owner of process ${pid}`).not.toBe(0);
  await instance.stop();
});

test("Ctrl-C stops the server and its database", async () => {
  const directory = newFolder();
  const settings = { ...TEST_SETTINGS, PORT: "0", BALDE_DATA_DIR: directory };
  const instance = await whenServing(spawnBalde(["start"], settings, { detached: true }));
  // The terminal signals the whole group, and npm passes the signal on once more.
  process.kill(-instance.child.pid, "SIGINT");
  instance.child.kill("SIGINT");

  expect((await instance.ended).code).toBe(0);
  expect(isPostgresRunning(directory)).toBe(false);
});

test("a start after kill -9 has the data, and stops the database that was left running", async () => {
  const directory = newFolder();
  const killed = await startEmbedded(directory);
  const account = await createAccount(killed);
  await killed.kill();
  expect(isPostgresRunning(directory)).toBe(true);

  const next = await startEmbedded(directory);
  expect((await account.ask(next, "/pix/usage")).status).toBe(200);
  await next.stop();
  expect(isPostgresRunning(directory)).toBe(false);
});

test("a killed PostgreSQL is started again under the running server", async () => {
  const directory = newFolder();
  const instance = await startEmbedded(directory);
  const account = await createAccount(instance);
  const { pid } = postgresOf(directory);
  process.kill(pid, "SIGKILL");

  await expect.poll(() => postgresOf(directory).pid).not.toBe(pid);
  await expect.poll(async () => (await account.ask(instance, "/pix/usage")).status).toBe(200);
  await instance.stop();
  expect(isPostgresRunning(directory)).toBe(false);
});

test("two starts at once share the database, which runs until the last has stopped", async () => {
  const directory = newFolder();
  const [first, second] = await Promise.all([startEmbedded(directory), startEmbedded(directory)]);
  const account = await createAccount(first);

  const onSamePort = await runBalde(["start"], { PORT: new URL(first.url).port, BALDE_DATA_DIR: directory });
  expect(onSamePort).toEqual({ code: 1, output: expect.stringMatching(/^PORT \d+ is already in use/) });

  await first.stop();
  expect((await account.ask(second, "/pix/usage")).status).toBe(200);
  await second.stop();
  expect(isPostgresRunning(directory)).toBe(false);
});

test("a pid file that outlived a reboot is not mistaken for a server", async () => {
  const BALDE_DATA_DIR = newFolder();
  await runBalde(["migrate"], { BALDE_DATA_DIR });
  writeFileSync(pidFileOf(BALDE_DATA_DIR), `${process.pid}\n/somewhere\n0\n5432\n/tmp/gone\n\n0 0\nready\n`);
  expect(await runBalde(["migrate"], { BALDE_DATA_DIR })).toEqual({ code: 0, output: "Already up to date.\n" });
});

test("a lost secret is asked for, never replaced", async () => {
  const BALDE_DATA_DIR = newFolder();
  await runBalde(["migrate"], { BALDE_DATA_DIR });
  const BALDE_SECRET = readFileSync(join(BALDE_DATA_DIR, "secret"), "utf8").trim();
  rmSync(join(BALDE_DATA_DIR, "secret"));

  expect(await runBalde(["migrate"], { BALDE_DATA_DIR })).toEqual({
    code: 1,
    output: expect.stringContaining("Set BALDE_SECRET"),
  });
  expect(isPostgresRunning(BALDE_DATA_DIR)).toBe(false);
  expect((await runBalde(["migrate"], { BALDE_DATA_DIR, BALDE_SECRET })).code).toBe(0);
});

const nobodyCanReadCheckout = () =>
  spawnSync(process.execPath, ["--check", join(PACKAGE_ROOT, "bin/bootstrap.js")], { ...NOBODY, cwd: "/" }).status ===
  0;

// Run by anyone else, every test above is already an ordinary user's.
test.runIf(isRoot() && nobodyCanReadCheckout())("an ordinary user's database opens for them and for root", async () => {
  const BALDE_DATA_DIR = newFolder();
  chownSync(BALDE_DATA_DIR, NOBODY.uid, NOBODY.gid);
  const settings = { BALDE_DATA_DIR, HOME: BALDE_DATA_DIR };
  const upToDate = { code: 0, output: "Already up to date.\n" };

  expect(await runBalde(["migrate"], settings, NOBODY)).toEqual({ code: 0, output: expect.stringMatching(/^Applied/) });
  expect(await runBalde(["migrate"], settings)).toEqual(upToDate);
  expect(await runBalde(["migrate"], settings, NOBODY)).toEqual(upToDate);
});
