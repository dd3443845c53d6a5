import { expect, onTestFinished, test } from "vitest";
import { prisma } from "@/lib/platform/database";
import { SANDBOX_KEYS } from "@/lib/providers/sandbox/catalogue";
import { createAccount, payment } from "./launcher/support";
import { advance, setClock, setPolicy } from "./support/admin";
import { startInstance } from "./support/instance";

const DAY_MS = 86_400_000;

async function countRows() {
  const tables = ["cacheEntry", "denial", "refusal", "lookup", "ledgerEntry", "auditEntry"];
  return Object.fromEntries(await Promise.all(tables.map(async (table) => [table, await prisma()[table].count()])));
}

test("an instance deletes old cache entries, denials and refusals, and keeps lookups, the ledger and the audit log", async () => {
  await setClock("2099-01-01T12:00:00Z");
  const first = await startInstance();
  const account = await createAccount(first);
  await setPolicy(account.id, { maxLookupsPerMinute: 1 });
  await account.ask(first, "/pix/out", payment("ana@example.com", 1));
  const lookUpTwice = async () => {
    await account.ask(first, `/pix/key/${SANDBOX_KEYS.notFound}`);
    expect((await account.ask(first, "/pix/key/bia@example.com")).status).toBe(429);
  };
  await lookUpTwice();
  expect(await countRows()).toMatchObject({ cacheEntry: 1, denial: 1, refusal: 1 });
  await advance(2 * DAY_MS);
  await lookUpTwice();
  await first.stop();
  await advance(89 * DAY_MS);
  const before = await countRows();

  onTestFinished((await startInstance()).stop);
  await expect.poll(countRows).toEqual({ ...before, cacheEntry: 0, denial: 0, refusal: 1 });
});
