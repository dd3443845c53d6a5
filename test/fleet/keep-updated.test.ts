import { expect, onTestFinished, test } from "vitest";
import { startFleetUpdates } from "@/lib/fleet/keep-updated";
import { updateFleet } from "@/lib/fleet/update-fleet";
import { prisma } from "@/lib/platform/database";
import { checkout, harvester } from "@/lib/simulation/behaviours";
import { setClock } from "../support/admin";
import { lately, random, tenantWith } from "./support";

const readFigures = async () => ({
  minutes: await prisma().fleetMinute.findMany({ orderBy: { at: "asc" } }),
  snapshots: await prisma().accountSnapshot.findMany({ omit: { restUntil: true }, orderBy: { accountId: "asc" } }),
  signals: await prisma().signal.findMany({ omit: { id: true }, orderBy: [{ targetId: "asc" }, { kind: "asc" }] }),
});

test("the background's short steps arrive at the same figures and signals as one whole update", async () => {
  await setClock("2040-03-07T15:00:00Z");
  const accountsOf = (length, behaviour) =>
    Promise.all(Array.from({ length }, async () => ({ attempts: await lately(behaviour(), 40) })));
  await tenantWith([
    ...(await accountsOf(60, () => checkout(random))),
    ...(await accountsOf(5, () => harvester(random))),
  ]);
  await updateFleet();
  const whole = await readFigures();
  expect(whole.signals.map(({ kind }) => kind)).toContain("SPREAD_SCAN");

  await prisma().$executeRaw`TRUNCATE fleet_progress, fleet_minutes, account_snapshots, signals`;
  onTestFinished(startFleetUpdates());
  await expect.poll(readFigures, { timeout: 60_000 }).toEqual(whole);
});
