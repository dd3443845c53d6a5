import { beforeAll, expect, test } from "vitest";
import { GET as accounts } from "@/app/v1/admin/accounts/route";
import { GET as fleet } from "@/app/v1/admin/fleet/route";
import { GET as tenants } from "@/app/v1/admin/tenants/route";
import { updateFleet } from "@/lib/fleet/update-fleet";
import { ONE_REFUSAL } from "@/lib/limits/totals";
import { lookUpKey } from "@/lib/lookups/look-up-key";
import { recordKey } from "@/lib/lookups/recorded-key";
import { insertLookups } from "@/lib/lookups/records";
import { writeTotals } from "@/lib/meter/history";
import { formatDocument } from "@/lib/pix/document";
import { pool, prisma, sqlOn } from "@/lib/platform/database";
import { foundKey, missingKey, SANDBOX_KEYS } from "@/lib/providers/sandbox/catalogue";
import { checkout } from "@/lib/simulation/behaviours";
import { HOUR_MS, MINUTE_MS } from "@/lib/simulation/schedule";
import { actorOf, advance, call, newAccount, newTenant, setBucket, setClock, setPolicy } from "../support/admin";
import { lately, now, random, tenantWith, update } from "./support";

const read = async (route, query = {}) => (await call(route, { query })).body;
const names = async (route, query) => (await read(route, query)).items.map(({ name }) => name);
const rowOf = async (accountId) => (await read(accounts, { search: accountId })).items[0];

async function lookUp({ key, accountId }, pixKeys) {
  const actor = await actorOf(key);
  for (const pixKey of pixKeys) await lookUpKey(actor, accountId, { key: pixKey });
}

const series = (count, keyOf, from = 0) => Array.from({ length: count }, (_, n) => keyOf("EMAIL", from + n));

beforeAll(() => expect(read(fleet)).resolves.toMatchObject({ updatedAt: null, provider: { health: "IDLE" } }));

test("a transaction that commits after an update is counted by the next", async () => {
  const { tenantId, accountId } = await newAccount();
  const at = (await now()) - 1;
  const late = await pool().connect();
  await late.query("BEGIN");
  const key = recordKey({ type: "EMAIL", key: "late@example.com" });
  const row = { ...key, id: "lk_late", tenantId, accountId, at, origin: "EXPLICIT", outcome: "FOUND", counted: true };
  await insertLookups(sqlOn(late), [row]);
  await writeTotals(sqlOn(late), [{ ...ONE_REFUSAL, accountId, at }]);
  const [{ began }] = (await late.query("SELECT now() AS began, pg_sleep(2)")).rows;
  await update();
  expect((await prisma().fleetProgress.findFirstOrThrow()).settledUntil.getTime()).toBeLessThan(began.getTime());
  expect((await rowOf(accountId)).refused).toBe(0);

  await late.query("COMMIT");
  late.release();
  await update();
  await update();
  expect((await read(fleet)).totals.found).toBe(1);
  expect((await rowOf(accountId)).refused).toBe(1);
});

test("one instance updates at a time", async () => {
  await prisma().$transaction(async (other) => {
    await other.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('balde:fleet'))`;
    expect(await updateFleet()).toBe(false);
  });
  expect(await updateFleet()).toBe(true);
});

test("the overview forecasts the bucket and shows the central bank's signs, the provider's faults and open breakers", async () => {
  await setClock("2040-03-07T15:00:00Z");
  await setBucket("institution", 100, 2);
  const account = await newAccount({ name: "Blocked", bucket: 1000 });
  const faults = [SANDBOX_KEYS.error, SANDBOX_KEYS.error, SANDBOX_KEYS.blocked];
  await lookUp(account, [...series(15, foundKey), ...series(5, missingKey), ...faults].toSpliced(0, 1));
  await update();
  const overview = await read(fleet, { window: "1h" });
  // 14 found and 5 missing cost 29 tokens in 5 minutes: 3.8 a minute beyond the refill, and 71 are left.
  expect(overview.bucket).toMatchObject({ tokens: 71, spentPerMinute: 5.8, dryInSeconds: Math.ceil((71 / 3.8) * 60) });
  expect(overview.readAttack).toMatchObject({
    lookupsPerPayment: { measured: 19, raised: true },
    missingRate: { measured: 5 / 19, raised: true },
  });
  expect(overview.provider).toMatchObject({ health: "DEGRADED", trips: 22, failed: 2, throttled: 1 });
  expect(overview.breakers).toMatchObject({ total: 1, items: [{ accountName: "Blocked" }] });
  expect(overview.series.at(-1)).toMatchObject({ at: "2040-03-07T15:00:00.000Z", found: 14, notFound: 5, refusals: 1 });
  await setBucket("institution", 5000, 2500);
});

test("a payment is listed once it has been pending for five minutes", async () => {
  const { accountIds } = await tenantWith([{ attempts: await lately(checkout(random, 1, 0), 1, 1000) }]);
  const { id } = await prisma().payment.findFirstOrThrow({ where: { accountId: accountIds[0] } });
  await prisma().payment.update({ where: { id }, data: { status: "PENDING", stage: "SENT", dueAt: new Date() } });
  expect((await read(fleet)).oldPayments.total).toBe(0);
  await advance(5 * MINUTE_MS);
  expect((await read(fleet)).oldPayments.items).toMatchObject([{ transactionId: id, sent: true }]);
});

test("an account's state follows its traffic, its policy and the passing of time", async () => {
  const account = await newAccount();
  expect((await rowOf(account.accountId)).state).toBeNull();
  await lookUp(account, series(8, foundKey));
  await update();
  expect(await rowOf(account.accountId)).toMatchObject({ state: "OK", lookups: 8 });
  await setPolicy(account.tenantId, { maxLookupsPerMinute: 8 });
  await update();
  expect(await rowOf(account.accountId)).toMatchObject({ state: "EXCEEDED", rule: "maxLookupsPerMinute" });
  expect((await read(tenants, { search: account.tenantId })).items).toMatchObject([
    { exceededAccounts: 1, lookups: 8 },
  ]);
  await advance(2 * MINUTE_MS);
  await update();
  expect((await rowOf(account.accountId)).state).toBe("OK");
  await advance(24 * HOUR_MS);
  await update();
  expect((await rowOf(account.accountId)).lookups).toBe(0);
});

test("a search takes a document in any spelling, and words in any case, order or accent", async () => {
  const tenantId = await newTenant("Ótica São João");
  const { document } = await newAccount({ tenantId, name: "Devoluções 100%", document: "12ABC34501DE35" });
  await newAccount({ tenantId, name: "Vendas" });
  for (const search of [
    document,
    ` ${formatDocument(document).toLowerCase()} `,
    "JOAO devolucoes",
    "DEVOLUÇÕES",
    "%",
  ]) {
    expect(await names(accounts, { search })).toEqual(["Devoluções 100%"]);
    expect((await read(tenants, { search })).items).toMatchObject([{ name: "Ótica São João", accounts: 2 }]);
  }
  for (const search of ["_", "\\", "' OR 1=1 --"]) expect(await names(accounts, { search })).toEqual([]);
});

test("a list sorts by any column, and its pages leave nobody out", async () => {
  const plan = async (name, count) => ({ name, attempts: await lately(checkout(random, 0, 0), count) });
  const { id } = await tenantWith([await plan("Zebra", 9), await plan("Águia", 2), await plan("boto", 20)]);
  await update();
  expect(await names(accounts, { tenantId: id })).toEqual(["boto", "Águia", "Zebra"]);
  expect(await names(accounts, { tenantId: id, sort: "name" })).toEqual(["Águia", "boto", "Zebra"]);
  const query = { tenantId: id, sort: "lookups", order: "asc", limit: 2 };
  const first = await read(accounts, query);
  expect(first).toMatchObject({ total: 3, items: [{ name: "Águia" }, { name: "Zebra" }] });
  expect(await read(accounts, { ...query, cursor: first.nextCursor })).toMatchObject({
    items: [{ name: "boto" }],
    nextCursor: null,
  });
  for (const route of [accounts, tenants]) {
    for (const sort of route.spec.query.shape.sort.unwrap().options) {
      expect((await call(route, { query: { sort } })).status).toBe(200);
    }
    expect((await read(route, { sort: "id; DROP" })).details.field).toBe("sort");
  }
});
