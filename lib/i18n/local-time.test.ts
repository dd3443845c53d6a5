import { expect, test } from "vitest";
import { localTimeSchema, toLocalTime } from "./local-time";

test("a typed time is Brasília time, whatever the machine's zone", () => {
  const at = localTimeSchema.parse("2030-01-31T22:30");
  expect(at.toISOString()).toBe("2030-02-01T01:30:00.000Z");
  expect(toLocalTime(at)).toBe("2030-01-31T22:30");
});

test.each(["2030-02-30T10:00", "2030-01-31T22:30:00Z", "0030-01-31T22:30", "yesterday"])("%s is refused", (text) => {
  expect(localTimeSchema.safeParse(text).success).toBe(false);
});
