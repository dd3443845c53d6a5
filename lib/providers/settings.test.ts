import { expect, test } from "vitest";
import { readProviderSettings } from "./settings";

const BRIDGE = { BALDE_PROVIDER_URL: "http://127.0.0.1:4000/pix" };

test.each([
  [{}, "sandbox", "sandbox"],
  [{ BALDE_PROVIDER_URL: " " }, "sandbox", "sandbox"],
  [BRIDGE, "bridge", "bridge"],
  [{ BALDE_DIRECTORY: " Woovi " }, "woovi", "woovi"],
  [{ BALDE_SETTLEMENT: "woovi" }, "woovi", "woovi"],
  [{ ...BRIDGE, BALDE_SETTLEMENT: "woovi" }, "bridge", "woovi"],
  [{ ...BRIDGE, BALDE_DIRECTORY: "woovi" }, "woovi", "bridge"],
])("%j looks keys up at %s and pays through %s", (env, directory, settlement) => {
  expect(readProviderSettings(env)).toMatchObject({ directory: { name: directory }, settlement: { name: settlement } });
});

test.each([
  [{ BALDE_PROVIDER_URL: "localhost:4000" }, "BALDE_PROVIDER_URL"],
  [{ BALDE_PROVIDER_URL: "https://user:password@bridge.example" }, "BALDE_PROVIDER_URL"],
  [{ ...BRIDGE, BALDE_PROVIDER_TOKEN: "two\nlines" }, "BALDE_PROVIDER_TOKEN"],
  [{ BALDE_DIRECTORY: "bridge" }, "BALDE_PROVIDER_URL"],
  [{ BALDE_DIRECTORY: "bacen" }, "BALDE_DIRECTORY"],
  [{ BALDE_DIRECTORY: "dict" }, "BALDE_SETTLEMENT"],
  [{ BALDE_SETTLEMENT: "dict" }, "BALDE_SETTLEMENT"],
  [{ BALDE_DIRECTORY: "sandbox", BALDE_SETTLEMENT: "woovi" }, "BALDE_DIRECTORY"],
  [{ ...BRIDGE, BALDE_SETTLEMENT: "sandbox" }, "BALDE_DIRECTORY"],
  [{ BALDE_DIRECTORY: "woovi", BALDE_WOOVI_URL: "http://woovi.example" }, "BALDE_WOOVI_URL"],
])("%j is refused, naming %s", (env, setting) => {
  expect(() => readProviderSettings(env)).toThrow(new RegExp(`^${setting} `));
});
