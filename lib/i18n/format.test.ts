import { expect, test } from "vitest";
import { formatFor } from "./format";

const pt = formatFor("pt-BR");
const en = formatFor("en");

test("times are shown in Brasília time in both languages", () => {
  expect(pt.dateTime("2027-02-01T02:30:05Z")).toBe("31/01/2027 23:30:05");
  expect(en.dateTime("2027-02-01T03:30:05Z")).toBe("Feb 1, 2027 00:30:05");
});

test("numbers and money follow the reader's separators", () => {
  expect([pt.number(1234.5), en.number(1234.5)]).toEqual(["1.234,5", "1,234.5"]);
  expect([pt.money(123456n), en.money(1999)]).toEqual(["R$\u00a01.234,56", "R$19.99"]);
  expect([pt.reais(1234.56), en.reais(30400.01 - 30000)]).toEqual(["R$\u00a01.234,56", "R$400.01"]);
});

test("a duration keeps its two largest units", () => {
  expect([0, 0.2, 60, 125, 3605, 90_061].map(pt.duration)).toEqual([
    "0 s",
    "1 s",
    "1 min",
    "2 min 5 s",
    "1 h",
    "1 d 1 h",
  ]);
});

test("documents get their punctuation, alphanumeric CNPJs too", () => {
  expect(["52998224725", "12ABC34501DE35"].map(pt.document)).toEqual(["529.982.247-25", "12.ABC.345/01DE-35"]);
});
