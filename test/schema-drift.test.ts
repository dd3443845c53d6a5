import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { PrismaPg } from "@prisma/adapter-pg";
import { expect, inject, test } from "vitest";
import { withClient } from "@/lib/launcher/with-client";
import { createDatabase } from "./support/cluster";

const require = createRequire(import.meta.url);

/** Prisma's schema engine as WebAssembly, which needs no download. Node 20 cannot import the module by itself. */
async function loadSchemaEngine() {
  const bindingsFile = require.resolve("@prisma/schema-engine-wasm/schema_engine_bg");
  const bindings = await import(bindingsFile);
  const code = readFileSync(bindingsFile.replace(/\.js$/, ".wasm"));
  const { instance } = await WebAssembly.instantiate(code, { "./schema_engine_bg.js": bindings });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
  return bindings.SchemaEngine;
}

/** An empty database brought to the Prisma schema by Prisma itself. */
async function databaseFromSchema() {
  const url = await createDatabase(inject("clusterUrl"), { empty: true });
  const files = readdirSync("prisma/schema").map((path) => ({
    path,
    content: readFileSync(`prisma/schema/${path}`, "utf8"),
  }));
  const { bindMigrationAwareSqlAdapterFactory } = require("@prisma/driver-adapter-utils");
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPg({ connectionString: url, idleTimeoutMillis: 1 }));
  const datamodels = files.map(({ path, content }) => [path, content]);
  const engine = await (await loadSchemaEngine()).new({ datamodels }, () => {}, adapter);
  const { stdout } = await engine.diff({
    from: { tag: "empty" },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  await withClient(url, (client) => client.query(stdout));
  return url;
}

// What Prisma can describe. Checks, triggers, views and partial or computed indexes exist only in the migrations.
const OUR_TABLES = `
  SELECT oid, relname FROM pg_class
  WHERE relkind IN ('r', 'p') AND relnamespace = 'public'::regnamespace AND relname <> '_prisma_migrations'`;
const DESCRIPTIONS = {
  columns: `
    SELECT concat_ws(' ', relname || '.' || attname, format_type(atttypid, atttypmod),
      CASE WHEN attnotnull AND attndims = 0 THEN 'not null' END) AS line
    FROM pg_attribute JOIN (${OUR_TABLES}) t ON t.oid = attrelid WHERE attnum > 0 AND NOT attisdropped`,
  indexes: `
    SELECT regexp_replace(pg_get_indexdef(indexrelid), 'INDEX \\S+ | (INCLUDE|WITH) \\(.*?\\)', '', 'g') AS line
    FROM pg_index JOIN (${OUR_TABLES}) t ON t.oid = indrelid WHERE indpred IS NULL AND indexprs IS NULL`,
  enums: `
    SELECT enumtypid::regtype || ' ' || string_agg(enumlabel, ',' ORDER BY enumsortorder) AS line
    FROM pg_enum GROUP BY enumtypid`,
};
const FOREIGN_KEYS = `
  SELECT relname || ' ' || regexp_replace(pg_get_constraintdef(c.oid), ' ON (UPDATE|DELETE) .*', '') AS line
  FROM pg_constraint c JOIN (${OUR_TABLES}) t ON t.oid = conrelid WHERE contype = 'f'`;

const fromSchema = await databaseFromSchema();
const fromMigrations = process.env.DATABASE_URL;
const describeWith = (sql, url) =>
  withClient(url, async (client) => (await client.query(sql)).rows.map(({ line }) => line).sort());

test.each(Object.entries(DESCRIPTIONS))("the migrations and the Prisma schema have the same %s", async (_, sql) => {
  const expected = await describeWith(sql, fromSchema);
  expect(expected).not.toEqual([]);
  expect(await describeWith(sql, fromMigrations)).toEqual(expected);
});

test("every relation of the Prisma schema is a foreign key in the migrations", async () => {
  const actual = await describeWith(FOREIGN_KEYS, fromMigrations);
  expect((await describeWith(FOREIGN_KEYS, fromSchema)).filter((line) => !actual.includes(line))).toEqual([]);
});
