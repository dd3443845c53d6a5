import { expect, test } from "vitest";
import { csvResponse } from "./csv";

async function csvOf(...values) {
  async function* batches() {
    yield [];
    yield values;
  }
  const response = csvResponse({ filename: "x", columns: { ação: (value) => value, n: () => 1 }, batches: batches() });
  return Buffer.from(await response.arrayBuffer()).toString("utf8");
}

test("a Brazilian Excel reads accents, decimals and Brasília times", async () => {
  expect(await csvOf(-19.5, new Date("2027-02-01T02:30:05Z"), null, 'a;"b"\nc')).toBe(
    '\uFEFFação;n\r\n-19,5;1\r\n2027-01-31 23:30:05;1\r\n;1\r\n"a;""b""\nc";1\r\n',
  );
});

test.each(["=1+1", "+55 11", "-2+3", "@SUM(A1)", "  =1", "\t=1", "\r=1", "＝1"])("%j stays text", async (text) => {
  expect(await csvOf(text)).toContain(`'${text}`);
});

test("a comma in a text can't start a new cell", async () => {
  expect(await csvOf("a,=1+1")).toContain('"a,=1+1"');
});

test("rows are read no faster than they are downloaded, and reading stops with the download", async () => {
  let read = 0;
  let stopped = false;
  async function* endless() {
    try {
      for (;;) yield [++read];
    } finally {
      stopped = true;
    }
  }
  const reader = csvResponse({ filename: "x", columns: { n: (n) => n }, batches: endless() }).body.getReader();
  for (let chunk = 0; chunk < 5; chunk++) await reader.read();
  await reader.cancel();
  expect(read).toBeLessThan(8);
  expect(stopped).toBe(true);
});
