import { afterEach, expect, test } from "vitest";
import * as credits from "@/app/v1/admin/accounts/[accountId]/credits/route";
import * as auditExport from "@/app/v1/admin/audit/export/route";
import * as audit from "@/app/v1/admin/audit/route";
import * as verification from "@/app/v1/admin/audit/verification/route";
import { recordAudit } from "@/lib/audit/record-audit";
import { verifyAudit } from "@/lib/audit/verify-audit";
import { formatDocument } from "@/lib/pix/document";
import { pool, prisma } from "@/lib/platform/database";
import { ADMIN, act, call, newAccount, newTenant, newUser, PASSWORD, setBucket, setPolicy } from "../support/admin";

const list = async (query) => (await call(audit.GET, { query })).body;

/** What only the table's owner can do: switch the trigger off. */
const tamper = (statement) =>
  pool().query(`
    CREATE TABLE IF NOT EXISTS untouched AS TABLE audit_entries;
    ALTER TABLE audit_entries DISABLE TRIGGER audit_entries_append_only; ${statement};
    ALTER TABLE audit_entries ENABLE ALWAYS TRIGGER audit_entries_append_only`);

afterEach(() => tamper("DELETE FROM audit_entries; INSERT INTO audit_entries TABLE untouched; DROP TABLE untouched"));

test("a change is recorded with who, what, why, before and after, last written first", async () => {
  const { accountId } = await newAccount({ policy: { maxLookupsPerDay: 10 } });
  await setPolicy(accountId, { maxLookupsPerDay: 20 });
  await act(accountId, "SUSPEND", { reason: "Scanning" });
  expect((await list({ targetId: accountId })).items).toMatchObject([
    {
      operator: "bootstrap",
      action: "SUSPEND",
      targetId: accountId,
      reason: "Scanning",
      after: { status: "SUSPENDED" },
    },
    { action: "policy.set", before: { maxLookupsPerDay: 10 }, after: { maxLookupsPerDay: 20 } },
    { action: "policy.set", before: {} },
    { action: "account.create" },
  ]);
});

test("simultaneous writers make one unbroken chain, and paging meets each entry once", async () => {
  await Promise.all(Array.from({ length: 30 }, (_, n) => newTenant(`Crowd ${n}`)));
  const total = await prisma().auditEntry.count();
  expect((await call(verification.GET)).body).toMatchObject({ intact: true, entries: total });
  const positions = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await list({ limit: 7, cursor });
    positions.push(...page.items.map((item) => item.position));
    cursor = page.nextCursor;
  }
  expect(positions).toEqual(Array.from({ length: total }, (_, n) => total - n));
});

test("a change that is rolled back leaves no entry and no gap", async () => {
  const failing = prisma().$transaction(async (database) => {
    await recordAudit(database, ADMIN, { action: "tenant.create", target: { type: "tenant", id: "never" } });
    throw new Error("rolled back");
  });
  await expect(failing).rejects.toThrow("rolled back");
  await newTenant();
  expect((await list({ targetId: "never" })).items).toEqual([]);
  expect((await verifyAudit()).intact).toBe(true);
});

test("a change whose entry cannot be written does not happen", async () => {
  const { accountId } = await newAccount();
  await pool().query("ALTER TABLE audit_entries ADD CONSTRAINT no_suspensions CHECK (action <> 'SUSPEND') NOT VALID");
  await expect(act(accountId, "SUSPEND")).rejects.toThrow();
  await pool().query("ALTER TABLE audit_entries DROP CONSTRAINT no_suspensions");
  expect(await prisma().account.findUnique({ where: { id: accountId } })).toMatchObject({ status: "ACTIVE" });
  expect(await prisma().enforcementAction.count({ where: { accountId } })).toBe(0);
});

test.each([
  "UPDATE audit_entries SET reason = 'x'",
  "DELETE FROM audit_entries",
  "TRUNCATE audit_entries",
  "SET LOCAL session_replication_role = replica; DELETE FROM audit_entries",
])("the database refuses %s", async (statement) => {
  await expect(pool().query(statement)).rejects.toThrow("append-only");
});

test.each([
  ["altered", "UPDATE audit_entries SET reason = 'Another story' WHERE position = 2"],
  ["altered", "UPDATE audit_entries SET at = at + interval '1 ms' WHERE position = 2"],
  ["altered", "UPDATE audit_entries SET actor_name = 'someone else' WHERE position = 2"],
  ["missing", "DELETE FROM audit_entries WHERE position = 2"],
])("verification finds an entry %s behind the trigger's back: %s", async (kind, statement) => {
  await newAccount();
  await tamper(statement);
  expect(await verifyAudit()).toMatchObject({ intact: false, entries: 1, fault: { kind, position: 2 } });
});

test("a log that lost its end is found out by an earlier head", async () => {
  await newTenant();
  const { head, entries } = await verifyAudit();
  await newTenant();
  expect((await verifyAudit(head)).intact).toBe(true);
  await tamper(`DELETE FROM audit_entries WHERE position >= ${entries}`);
  expect((await verifyAudit(head)).fault).toEqual({ kind: "truncated", position: entries });
});

test("the log holds no secret and no whole document, yet finds a bucket by its document", async () => {
  const { tenantId, document, key } = await newAccount();
  await newUser(tenantId);
  await setBucket(document, 1000, 20);
  const everything = JSON.stringify(await prisma().auditEntry.findMany());
  for (const secret of [key, document, formatDocument(document), PASSWORD, "argon2"]) {
    expect(everything).not.toContain(secret);
  }
  expect((await list({ targetId: formatDocument(document) })).items).toMatchObject([
    { action: "bucket.set", before: { capacity: 100 }, after: { capacity: 1000, refillPerMinute: 20 } },
  ]);
});

test("filters combine, and a search takes its text literally", async () => {
  const { tenantId, accountId } = await newAccount();
  await act(accountId, "SUSPEND", { reason: "Missed 90% of keys" });
  await act(accountId, "REACTIVATE", { reason: "Missed 90 keys" });
  const actions = async (query) => (await list({ tenantId, ...query })).items.map((item) => item.action);
  expect(await actions({ action: "api_key" })).toEqual(["api_key.create"]);
  expect(await actions({ search: "MISSED 90%" })).toEqual(["SUSPEND"]);
  expect(await actions({ to: "2001-01-01T00:00:00Z" })).toEqual([]);
});

test("a replayed credit is added and audited once", async () => {
  const { accountId } = await newAccount();
  const send = (amount) =>
    call(credits.POST, {
      params: { accountId },
      headers: { "idempotency-key": "one" },
      body: { amount, reason: "TED" },
    });
  const answers = await Promise.all([send(19.99), send("19.99"), send(19.99)]);
  expect(answers.map(({ status, body }) => [status, body.available])).toEqual(Array(3).fill([201, 19.99]));
  expect(answers.filter(({ headers }) => headers.has("idempotent-replayed"))).toHaveLength(2);
  expect((await send(20)).body.errorCode).toBe("idempotency_conflict");
  expect((await list({ targetId: accountId, action: "account.credit" })).items).toHaveLength(1);
});

test("the export has the filtered entries, and no cell is a formula", async () => {
  const tenantId = await newTenant("=SUM(A1)");
  const lines = (await call(auditExport.GET, { query: { tenantId } })).body.trim().split("\r\n");
  expect(lines).toHaveLength(2);
  expect(lines[1]).toContain(`;tenant.create;tenant;${tenantId};'=SUM(A1);`);
});
