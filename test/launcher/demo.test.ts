import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { prisma } from "@/lib/platform/database";
import { startBridge } from "../support/bridge";
import { startInstance } from "../support/instance";
import { scratchFolders } from "../support/scratch";
import { expectWorkingDemo, startEmbedded } from "./support";

const newFolder = scratchFolders();
const asNewcomer = { BALDE_OPERATOR_TOKEN: undefined, BALDE_TEST_CLOCK: undefined };

test("the first start prints logins and a curl that work, and the second only says where they are", async () => {
  const directory = newFolder();
  const first = await startEmbedded(directory, asNewcomer);
  onTestFinished(first.stop);
  await expectWorkingDemo(first);
  await first.stop();

  const { output } = await (await startEmbedded(directory, asNewcomer)).stop();
  expect(output).toContain(join(directory, "demo.json"));
  expect(output).not.toContain("Bearer");
});

test("there is no demo with an operator's token, a real provider or DATABASE_URL", async () => {
  const bridge = await startBridge();
  onTestFinished(bridge.close);
  for (const settings of [{}, { ...asNewcomer, ...bridge.env }]) {
    const directory = newFolder();
    const { output } = await (await startEmbedded(directory, settings)).stop();
    expect(output).toContain("operator create");
    expect(existsSync(join(directory, "demo.json"))).toBe(false);
  }
  await (await startInstance(asNewcomer)).stop();
  expect(await prisma().tenant.count()).toBe(0);
});
