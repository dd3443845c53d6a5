import { expect, test } from "vitest";
import { prisma } from "@/lib/platform/database";
import { purgeProviderRecords } from "@/lib/providers/purge";
import { reaches } from "@/test/payments/follow";
import { advance } from "@/test/support/admin";
import { DAY, startGateway } from "@/test/support/gateway";
import { goodKey } from "@/test/support/integrator";

const { bridge, open } = await startGateway();
const LONG_AGO = new Date(0);

/** The id of a new payment's transfer, once the provider has given this answer. */
async function transferThatIs(status) {
  const account = await open({ balance: 10 });
  const key = goodKey();
  bridge.onTransfer(key, status);
  await reaches(account, await account.payLater(key), status === "PENDING" ? { waitingFor: "transfer" } : { status });
  return bridge.transfersOf(key)[0].id;
}

test("an approval goes a week after its payment ended, and never if it is pending, unknown or given up", async () => {
  const [old, pending, givenUp] = await Promise.all(["COMPLETED", "PENDING", "FAILED"].map(transferThatIs));
  await advance(2 * DAY);
  const recent = await transferThatIs("COMPLETED");
  await advance(6 * DAY);
  const kept = [pending, givenUp, recent, "trf_unknown"];
  await prisma().wooviApproval.createMany({
    data: [old, ...kept].map((transferId) => ({
      transferId,
      lastSentAt: LONG_AGO,
      failureReason: transferId === givenUp ? "No balance" : null,
    })),
  });
  await purgeProviderRecords();
  expect((await prisma().wooviApproval.findMany()).map(({ transferId }) => transferId).sort()).toEqual(kept.sort());
});

test("the sandbox forgets lifted blocks and old transfers, but not one that is still pending", async () => {
  const [ended, pending] = await Promise.all(["COMPLETED", "PENDING"].map(transferThatIs));
  const now = await advance(0);
  await prisma().sandboxTransfer.createMany({ data: [ended, pending].map((id) => ({ id, seenAt: LONG_AGO })) });
  await prisma().sandboxBlock.createMany({
    data: [
      { accountId: "lifted", until: new Date(now) },
      { accountId: "live", until: new Date(now + 1) },
    ],
  });
  await purgeProviderRecords();
  expect(await prisma().sandboxTransfer.findMany()).toMatchObject([{ id: pending }]);
  expect(await prisma().sandboxBlock.findMany()).toMatchObject([{ accountId: "live" }]);
});
