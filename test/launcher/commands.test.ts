import { expect, test } from "vitest";
import { authenticateOperatorToken } from "@/lib/auth/operator-token";
import { verifyPassword } from "@/lib/auth/password";
import { prisma } from "@/lib/platform/database";
import { TEST_SETTINGS } from "../support/settings";
import { runBalde } from "./support";

const balde = (line: string) => runBalde(line.split(" "), { ...TEST_SETTINGS, DATABASE_URL: process.env.DATABASE_URL });
const failure = (text: RegExp) => ({ code: 1, output: expect.stringMatching(text) });

async function isPasswordOf(email, output) {
  const { passwordHash } = await prisma().user.findUnique({ where: { email } });
  return verifyPassword(passwordHash, output.match(/Password: (\S+)/)[1]);
}

test("operator create prints a password and a token that work, and operator reset replaces the password", async () => {
  const created = await balde("operator create Ana@Example.com --role viewer --token");
  expect(await isPasswordOf("ana@example.com", created.output)).toBe(true);
  expect(await authenticateOperatorToken(created.output.match(/Token: (\S+)/)[1])).toMatchObject({ role: "viewer" });

  const reset = await balde("operator reset ANA@example.com");
  expect(await isPasswordOf("ana@example.com", reset.output)).toBe(true);
  expect(await isPasswordOf("ana@example.com", created.output)).toBe(false);
});

test("bad arguments are refused in one line", async () => {
  expect(await balde("operator create nobody")).toEqual(failure(/^email.*\n$/));
  expect(await balde("operator reset nobody@example.com")).toEqual(failure(/^There is no operator.*\n$/));
  expect(await balde("check-provider --key nonsense")).toEqual(failure(/^--key.*\n$/));
});

test("audit verify fails once an entry has been altered", async () => {
  await balde("operator create bia@example.com");
  expect(await balde("audit verify")).toEqual({ code: 0, output: expect.stringContaining("intact") });
  await prisma().$transaction([
    prisma().$executeRaw`ALTER TABLE audit_entries DISABLE TRIGGER USER`,
    prisma().auditEntry.updateMany({ where: { position: 1 }, data: { reason: "Rewritten" } }),
  ]);
  expect(await balde("audit verify")).toEqual(failure(/broken at entry 1: altered/));
});
