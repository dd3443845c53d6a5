import { expect, test } from "vitest";
import { z } from "zod";
import { readPageQuery } from "./page-query";

test("a page keeps the filters that parse, and drops the rest", async () => {
  const text = z.string().optional();
  const schema = z.object({ page: z.coerce.number().default(1), kept: text, twice: text, nul: text, empty: text });
  const typed = { page: "x", kept: "yes", twice: ["a", "b"], nul: "\0", empty: "", constructor: "x" };
  expect(await readPageQuery(schema, Promise.resolve(typed))).toEqual({ page: 1, kept: "yes" });
});
