import pg from "pg";
import { expect, test, vi } from "vitest";
import { pool } from "@/lib/platform/database";
import { gatewaySql, withGatewayConnection } from "@/lib/platform/gateway-pool";

const named = (text) => ({ name: text.slice(0, 60), text });
const DIVIDE = named("SELECT 12 / $1::int AS quotient");
const BEGIN = named("BEGIN");
const COMMIT = named("COMMIT");

test("values and rows are those of the driver's own queries, the first time and after", async () => {
  const echo = named(`SELECT $1::text AS text, $2::text[] AS list, $3::float8 AS number, $4::timestamptz AS at,
    $5::json AS document, $6::text AS absent, n > 1 AS "isLater", n::bigint FROM generate_series(1, 2) n`);
  const values = ["ç'\\", ['a"b', null, "{c}"], 0.1, new Date(1_900_000_000_123), JSON.stringify({ a: [1] }), null];
  const { rows } = await pool().query(echo.text, values);
  expect(rows).toHaveLength(2);
  expect([await gatewaySql(echo, values), await gatewaySql(echo, values)]).toEqual([rows, rows]);
});

test("statements sent together make one round trip, and each gets its own rows", async () => {
  const [none, many] = [named("SELECT 1 WHERE false"), named("SELECT generate_series(1, 2) AS n")];
  await withGatewayConnection(async (sql) => {
    const query = vi.spyOn(pg.Client.prototype, "query");
    const answers = await Promise.all([
      sql(BEGIN),
      sql(DIVIDE, [2]),
      sql(none),
      sql(many),
      sql(DIVIDE, [3]),
      sql(COMMIT),
    ]);
    expect(answers).toEqual([[], [{ quotient: 6 }], [], [{ n: 1 }, { n: 2 }], [{ quotient: 4 }], []]);
    expect(query).toHaveBeenCalledOnce();
    query.mockRestore();
  });
});

test("one failed statement fails its round trip and any later commit, and nothing is kept", async () => {
  await pool().query("CREATE TABLE kept (n int)");
  const outcomes = [];
  const failing = withGatewayConnection(async (sql) => {
    await Promise.all([sql(BEGIN), sql(named("INSERT INTO kept VALUES (1)"))]);
    outcomes.push(...(await Promise.allSettled([sql(DIVIDE, [1]), sql(DIVIDE, [0]), sql(COMMIT)])));
    await sql(COMMIT);
  });
  await expect(failing).rejects.toMatchObject({ code: "22012" });
  expect(outcomes.map(({ reason }) => reason?.code)).toEqual(["22012", "22012", "22012"]);
  expect((await pool().query("SELECT FROM kept")).rowCount).toBe(0);
  expect(await gatewaySql(DIVIDE, [6])).toEqual([{ quotient: 2 }]);
});

test("a value that cannot be sent stops the commit that was sent with it", async () => {
  await pool().query("CREATE TABLE unsent (n int)");
  const failing = withGatewayConnection((sql) =>
    Promise.all([sql(BEGIN), sql(named("INSERT INTO unsent VALUES (1)")), sql(DIVIDE, [{ n: 1n }]), sql(COMMIT)]),
  );
  await expect(failing).rejects.toThrow(TypeError);
  expect((await pool().query("SELECT FROM unsent")).rowCount).toBe(0);
});

test("a name cannot be used for a second statement", async () => {
  const failing = withGatewayConnection((sql) => Promise.all([sql(DIVIDE, [1]), sql({ ...DIVIDE, text: "SELECT 1" })]));
  await expect(failing).rejects.toMatchObject({ code: "42P05" });
});

test("a lost connection fails its statements, and the next ones get a new connection", async () => {
  await expect(gatewaySql(named("SELECT pg_terminate_backend(pg_backend_pid())"))).rejects.toMatchObject({
    code: "57P01",
  });
  expect(await gatewaySql(DIVIDE, [4])).toEqual([{ quotient: 3 }]);
});
