import { expect, inject, test } from "vitest";
import { migrate, readMigrations } from "@/lib/launcher/migrate";
import { withClient } from "@/lib/launcher/with-client";
import { createDatabase } from "./support/cluster";

const migrations = readMigrations();
const emptyDatabase = () => createDatabase(inject("clusterUrl"), { empty: true });
const extra = (sql) => ({ name: "9999_extra", sql, checksum: "extra" });

test("instances that start together apply each migration once", async () => {
  const url = await emptyDatabase();
  const applied = await Promise.all([migrate(url), migrate(url), migrate(url)]);
  expect(applied.flat()).toEqual(migrations.map(({ name }) => name));
});

test("a migration that fails changes nothing and can be applied once it is fixed", async () => {
  const url = process.env.DATABASE_URL;
  const broken = extra("CREATE TABLE extra (); SELECT 1 / 0");
  await expect(migrate(url, [...migrations, broken])).rejects.toThrow(/9999_extra failed.*division by zero/);
  expect(await migrate(url, [...migrations, extra("CREATE TABLE extra ()")])).toEqual(["9999_extra"]);
});

test("a database newer than the code is refused", async () => {
  const url = await createDatabase(inject("clusterUrl"));
  await migrate(url, [...migrations, extra("SELECT 1")]);
  await expect(migrate(url)).rejects.toThrow(/newer than this release.*9999_extra/);
});

test("an edited migration is refused", async () => {
  const url = await createDatabase(inject("clusterUrl"));
  const [first, ...rest] = migrations;
  await expect(migrate(url, [{ ...first, checksum: "edited" }, ...rest])).rejects.toThrow(`${first.name} was edited`);
});

test("a database that is not UTF-8 is refused", async () => {
  const url = new URL(inject("clusterUrl"));
  await withClient(url.href, (client) => client.query("CREATE DATABASE latin TEMPLATE template0 ENCODING LATIN1"));
  url.pathname = "latin";
  await expect(migrate(url.href)).rejects.toThrow(/DATABASE_URL.*LATIN1/);
});
