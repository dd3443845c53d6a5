import { expect, test } from "vitest";
import { returnPath } from "./paths";

test("sign-in returns to the page that was wanted, with its filters", () => {
  expect(returnPath("/balde/acc_1?window=5m")).toBe("/balde/acc_1?window=5m");
});

test.each([
  "https://example.com/a",
  "//example.com",
  "/\\example.com",
  "/\t/example.com",
  "/.//example.com",
  "javascript:1",
  "http://",
  undefined,
  ["/a"],
])("sign-in never leads on to %j", (wanted) => {
  expect(returnPath(wanted)).toBe("/");
});
