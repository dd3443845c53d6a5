import fc from "fast-check";
import { expect, test } from "vitest";
import { KEY_CASES } from "@/test/support/key-cases";
import { documentForPayer, formatDocument } from "./document";
import { newEndToEndId } from "./end-to-end-id";
import { parseKey } from "./key";
import { maskKey, maskMalformedKey } from "./mask";

const seeded = { seed: 1, numRuns: 300 };
const textOf = (alphabet, length) =>
  fc.string({ unit: fc.constantFrom(...alphabet), minLength: length, maxLength: length });

/** The Receita Federal's modulo 11, where a character is worth its code less 48. */
function checked(stem, highestWeight) {
  const digit = (text) => {
    const weighed = [...text]
      .reverse()
      .map((letter, at) => (letter.charCodeAt(0) - 48) * (2 + (at % (highestWeight - 1))));
    const rest = weighed.reduce((sum, value) => sum + value) % 11;
    return rest < 2 ? 0 : 11 - rest;
  };
  const once = stem + digit(stem);
  return once + digit(once);
}

const varied = (text) => new Set(text).size > 1;
const cpfs = textOf("0123456789", 9)
  .filter(varied)
  .map((stem) => ({ type: "CPF", key: checked(stem, 11) }));
const cnpjs = textOf("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", 12)
  .filter(varied)
  .map((stem) => ({ type: "CNPJ", key: checked(stem, 9) }));
const phones = fc
  .tuple(textOf("123456789", 2), textOf("0123456789", 8))
  .map(([area, line]) => ({ type: "PHONE", key: `+55${area}9${line}` }));
const emails = textOf("abz019.!#$&'*+/=?^_`{|}~-", 8).map((name) => ({ type: "EMAIL", key: `${name}@example.com.br` }));
const evps = fc.uuid().map((key) => ({ type: "EVP", key }));
const keys = fc.oneof(cpfs, cnpjs, phones, emails, evps);

function spellingsOf({ type, key }) {
  if (type === "CPF" || type === "CNPJ") return [key, formatDocument(key), formatDocument(key).toLowerCase()];
  if (type !== "PHONE") return [key, key.toUpperCase(), ...(type === "EVP" ? [key.replaceAll("-", "")] : [])];
  const local = `(${key.slice(3, 5)}) ${key.slice(5, 10)}-${key.slice(10)}`;
  return [key, key.slice(1), local, `+55 ${local}`];
}

test.each(KEY_CASES)("$input as $keyType is $key", ({ input, keyType, key, type }) => {
  expect(parseKey(input, keyType)).toMatchObject(key ? { key, type } : { type: null });
});

test("every spelling of a key is that key, with or without its type and white space", () => {
  const aliases = { CPF: "DOCUMENT", CNPJ: "DOCUMENT", EVP: "RANDOM" };
  const property = fc.property(keys, (key) => {
    for (const spelling of spellingsOf(key)) {
      for (const declared of [undefined, key.type, aliases[key.type]]) {
        expect(parseKey(`\t ${spelling}\u00a0\r\n`, declared)).toEqual(key);
      }
    }
  });
  fc.assert(property, seeded);
});

test("a key of one type is malformed under any other, but for a CPF that reads as a phone", () => {
  const property = fc.property(keys, fc.constantFrom("CPF", "CNPJ", "PHONE", "EMAIL", "EVP"), (key, declared) => {
    fc.pre(declared !== key.type && !(key.type === "CPF" && declared === "PHONE"));
    expect(parseKey(key.key, declared).type).toBeNull();
  });
  fc.assert(property, seeded);
});

test("a wrong check digit makes a document malformed", () => {
  const property = fc.property(fc.oneof(cpfs, cnpjs), fc.integer({ min: 1, max: 99 }), ({ key }, shift) => {
    const wrong = key.slice(0, -2) + String((Number(key.slice(-2)) + shift) % 100).padStart(2, "0");
    expect(parseKey(wrong).type).toBeNull();
  });
  fc.assert(property, seeded);
});

test("eleven bare digits are never guessed to be a phone", () => {
  const property = fc.property(phones, ({ key }) => {
    const guess = parseKey(key.slice(3));
    if (guess.type !== "CPF") expect(guess).toEqual({ type: null, problem: expect.stringContaining("keyType=PHONE") });
    expect(parseKey(key.slice(3), "PHONE")).toEqual({ type: "PHONE", key });
  });
  fc.assert(property, seeded);
});

test("a stray character is never stripped, and the problem never quotes the input", () => {
  const strays = fc.constantFrom(...'%,;"<\\\0ç\u200b');
  const property = fc.property(keys, strays, fc.nat(), ({ key }, stray, place) => {
    const at = place % (key.length + 1);
    const parsed = parseKey(key.slice(0, at) + stray + key.slice(at));
    expect(parsed.type).toBeNull();
    expect(parsed.problem).not.toContain(key.slice(-6));
  });
  fc.assert(property, seeded);
});

test.each([
  [`${"a".repeat(65)}@example.com`, "EMAIL"],
  [`${"a".repeat(66)}@example.com`, null],
  // The Kelvin sign would become an ASCII k in lower case.
  ["\u212aim@example.com", null],
  ["a b@example.com", null],
  ["a@b@example.com", null],
  ["+123456789012345", "PHONE"],
  ["+1234567890123456", null],
  ["+0511987654321", null],
  ["00000000000000", null],
  ["00000000-0000-0000-0000-000000000000", "EVP"],
  ["123e4567e89b-12d3-a456-426655440000", null],
  ["", null],
])("%j is of type %s", (input, type) => {
  expect(parseKey(input).type).toBe(type);
});

test("no mask holds its key", () => {
  const property = fc.property(keys, (key) => {
    for (const masked of [maskKey(key), maskMalformedKey(`${key.key},`)]) {
      expect(masked).toContain("***");
      expect(masked).not.toContain(key.key);
    }
  });
  fc.assert(property, seeded);
});

test("a payer sees the middle of a CPF and the whole of a CNPJ", () => {
  expect(["52998224725", "12ABC34501DE35"].map(documentForPayer)).toEqual(["***.982.247-**", "12ABC34501DE35"]);
});

test("an end-to-end id has the ISPB, the UTC minute and 11 characters of its own", () => {
  const ids = Array.from({ length: 100 }, () => newEndToEndId("00000208", Date.parse("2030-12-31T21:05:59-03:00")));
  for (const id of ids) expect(id).toMatch(/^E00000208203101010005[A-Za-z0-9]{11}$/);
  expect(new Set(ids).size).toBe(100);
});
