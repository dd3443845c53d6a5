import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeApiPath } from "./api-path";

test.each([
  "/v1/accounts/a/pix/key/%2B5511987654321?keyType=PHONE",
  "/v1/accounts/a/pix/out?externalId=a//b%zz",
  "/login//%zz",
])("%s is left alone", (url) => {
  expect(escapeApiPath(url)).toBe(url);
});

test.each(["100%", "%zz", "%E0%A4%A", "a//b@example.com", "a\\b"])("the key %s arrives as it was sent", (key) => {
  expect(decodeURIComponent(escapeApiPath(`/v1/key/${key}`))).toBe(`/v1/key/${key}`);
});

test("every API path becomes one that Next neither refuses nor redirects", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."/\\%2Fa8C") }), (rest) => {
      const escaped = escapeApiPath(`/v1/${rest}`);
      expect(escaped).not.toMatch(/\\|\/\//);
      expect(() => decodeURIComponent(escaped)).not.toThrow();
    }),
    { seed: 1, numRuns: 500 },
  );
});
