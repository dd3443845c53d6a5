import { describe, expect, test } from "vitest";
import { readSettings } from "@/lib/platform/config";
import { findUrlProblem, guardedLookup } from "./address-guard";
import { webhookSettingsSchema } from "./settings";

// Nothing here opens a socket or asks a name server.
const NAMES = {
  "public.example": ["93.184.215.14"],
  "private.example": ["10.1.2.3"],
  "mixed.example": ["10.1.2.3", "93.184.215.14", "::1"],
};
const ranges = (text) =>
  readSettings(webhookSettingsSchema, { BALDE_WEBHOOK_ALLOW_CIDRS: text }).BALDE_WEBHOOK_ALLOW_CIDRS;
const guard = (allowed = "") => ({ allowed: ranges(allowed), resolve: async (name) => NAMES[name] ?? [] });
const problem = (url, allowed = "") => findUrlProblem(guard(allowed), new URL(url));

describe("saving a URL", () => {
  test.each(["public.example", "93.184.215.14:8443", "[2606:2800:220:1::1]", "not-yet.example"])(
    "https://%s is accepted",
    async (host) => expect(await problem(`https://${host}/hook`)).toBeNull(),
  );

  test.each([
    ...["127.0.0.1", "127.1", "2130706433", "0x7f000001", "0177.0.0.1", "0.0.0.0", "①②⑦.0.0.1"],
    ...["10.0.0.1", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1", "255.255.255.255"],
    ...[
      "[::1]",
      "[::]",
      "[::ffff:127.0.0.1]",
      "[::10.0.0.1]",
      "[fd00::1]",
      "[fe80::1]",
      "[64:ff9b::a00:1]",
      "[2002:a00:1::]",
    ],
    ...["localhost", "LOCALHOST.", "app.localhost", "private.example", "database", "db.internal", "printer.local"],
  ])("https://%s is not public", async (host) => expect(await problem(`https://${host}/hook`)).toBe("not_public"));

  test.each(["http://public.example", "ftp://public.example", "file:///etc/hostname", "javascript:void(0)"])(
    "%s is not HTTPS, whatever ranges are allowed",
    async (url) => expect([await problem(url), await problem(url, "10.0.0.0/8")]).toEqual(["not_https", "not_https"]),
  );

  test("an allowed range opens that range alone, over plain HTTP too", async () => {
    const urls = ["http://10.1.0.9", "https://private.example", "http://[::ffff:10.1.0.9]", "https://10.2.0.1"];
    const problems = await Promise.all(urls.map((url) => problem(url, " 10.1.0.0/16 , fd00::/8")));
    expect(problems).toEqual([null, null, null, "not_public"]);
  });
});

describe("connecting", () => {
  const lookUp = (name, protocol, allowed = "") =>
    new Promise((resolve) =>
      guardedLookup(guard(allowed), protocol)(name, { all: true }, (error, found) => resolve(error?.code ?? found)),
    );

  test("the socket is given only the addresses that may be reached", async () => {
    expect(await lookUp("mixed.example", "https:")).toEqual([{ address: "93.184.215.14", family: 4 }]);
    expect(await lookUp("mixed.example", "http:", "10.0.0.0/8")).toEqual([{ address: "10.1.2.3", family: 4 }]);
  });

  test("a private name and a missing name fail differently", async () => {
    expect(await lookUp("private.example", "https:")).toBe("BALDE_ADDRESS_REFUSED");
    expect(await lookUp("missing.example", "https:")).toBe("ENOTFOUND");
  });
});

test.each(["10.0.0.1", "10.0.0.0/33", "10/8", "private"])("the range %s is refused by the setting's name", (text) => {
  expect(() => ranges(text)).toThrow("BALDE_WEBHOOK_ALLOW_CIDRS must be address ranges");
});
