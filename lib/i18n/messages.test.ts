import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const areas = (locale) => readdirSync(`messages/${locale}`).sort();
const read = (locale, area) => JSON.parse(readFileSync(`messages/${locale}/${area}`, "utf8"));
const keys = (node, path = "") =>
  typeof node === "string" ? [path] : Object.entries(node).flatMap(([key, child]) => keys(child, `${path}/${key}`));

test("both languages have the same areas", () => {
  expect(areas("en")).toEqual(areas("pt-BR"));
});

test.each(areas("pt-BR"))("%s has every text in both languages", (area) => {
  expect(keys(read("en", area)).sort()).toEqual(keys(read("pt-BR", area)).sort());
});

test("no key has a dot, which next-intl would read as nesting", () => {
  expect(areas("pt-BR").flatMap((area) => keys(read("pt-BR", area)).filter((key) => key.includes(".")))).toEqual([]);
});

test("no two areas explain the same reason", () => {
  const reasons = areas("pt-BR").flatMap((area) => Object.keys(read("pt-BR", area).reasons ?? {}));
  expect(reasons.filter((reason, index) => reasons.indexOf(reason) !== index)).toEqual([]);
});

test.each([
  ["en", /\w'/],
  ["pt-BR", /liquidante|chaves? PIX|segundo fator/],
])("%s keeps to one spelling of its terms and apostrophes", (locale, variant) => {
  const lines = areas(locale).flatMap((area) => readFileSync(`messages/${locale}/${area}`, "utf8").split("\n"));
  expect(lines.filter((line) => variant.test(line))).toEqual([]);
});
