import { TOTP } from "otpauth";
import { expect, test } from "vitest";
import { requireCaller } from "@/lib/auth/callers";
import { beginEnrolment, changePassword, dropSecondFactor, finishEnrolment } from "@/lib/auth/own-sign-in";
import { endSession, readSession, startSession } from "@/lib/auth/sessions";
import { checkCredentials } from "@/lib/auth/sign-in";
import { operatorFor, singleSignOnSettingsSchema } from "@/lib/auth/single-sign-on";
import { FAILURES_FROM_ANYWHERE, FAILURES_FROM_ONE_PLACE } from "@/lib/auth/throttle";
import { prisma } from "@/lib/platform/database";
import { removeUser } from "@/lib/tenants/users";
import { ADMIN, act, newOperator, newTenant, newUser } from "../support/admin";

const signIn = async (credentials, place = "here") => startSession(await checkCredentials(credentials, place));
const attempt = (credentials, place) =>
  signIn(credentials, place).then(
    () => "signed in",
    (error) => error.details?.reason ?? error.code,
  );
const someone = async () => newUser(await newTenant());
const nextCode = (secret) => new TOTP({ secret }).generate({ timestamp: Date.now() + 30_000 });

async function enrolled() {
  const user = await someone();
  const cookie = await signIn(user);
  const session = await readSession(cookie);
  const { secret } = await beginEnrolment(session, user.password);
  const code = new TOTP({ secret }).generate();
  return { user, cookie, session, secret, usedCode: code, recoveryCodes: await finishEnrolment(session, code) };
}

test("an e-mail signs in in any case, and only an Argon2id hash is stored", async () => {
  const user = await someone();
  const session = await readSession(await signIn({ ...user, email: ` ${user.email.toUpperCase()} ` }));
  expect(session.actor).toMatchObject({ kind: "integrator", id: user.id });
  expect((await prisma().user.findUnique({ where: { id: user.id } })).passwordHash).toMatch(/^\$argon2id\$/);
});

test("a wrong password, an unknown address and a user with no password get the same answer", async () => {
  const [user, passwordless] = [await someone(), await newOperator("viewer")];
  await prisma().user.update({ where: { id: passwordless.id }, data: { passwordHash: null } });
  for (const credentials of [{ ...user, password: "wrong" }, { ...user, email: "nobody@example.com" }, passwordless]) {
    expect(await attempt(credentials)).toBe("wrong_credentials");
  }
});

test("parallel guesses get no more attempts, and the user can still sign in from elsewhere", async () => {
  const user = await someone();
  const answers = await Promise.all(Array.from({ length: 30 }, () => attempt({ ...user, password: "wrong" })));
  expect(answers.filter((answer) => answer === "wrong_credentials")).toHaveLength(FAILURES_FROM_ONE_PLACE);
  expect(await attempt(user)).toBe("too_many_attempts");
  expect(await attempt(user, "elsewhere")).toBe("signed in");
});

test("changing address for each guess does not escape the throttle", async () => {
  const user = await someone();
  for (let place = 0; place < FAILURES_FROM_ANYWHERE; place++)
    await attempt({ ...user, password: "wrong" }, `${place}`);
  expect(await attempt(user, "another")).toBe("too_many_attempts");
});

test("signing in often is never throttled", async () => {
  const user = await someone();
  for (let time = 0; time <= FAILURES_FROM_ONE_PLACE; time++) expect(await attempt(user)).toBe("signed in");
});

test("a session ends with sign-out, with its time, and with its user", async () => {
  const tenantId = await newTenant();
  const user = await newUser(tenantId);
  const [left, expired, kept] = [await signIn(user), await signIn(user), await signIn(user)];
  await endSession(left);
  await prisma().session.update({
    where: { secretHash: (await readSession(expired)).sessionHash },
    data: { expiresAt: new Date(0) },
  });
  expect([await readSession(left), await readSession(expired)]).toEqual([null, null]);
  expect(await readSession(kept)).not.toBeNull();
  await removeUser(ADMIN, tenantId, user.id);
  expect(await readSession(kept)).toBeNull();
});

test("a suspended tenant keeps the portal and a disabled one loses it", async () => {
  const tenantId = await newTenant();
  const user = await newUser(tenantId);
  const cookie = await signIn(user);
  await act(tenantId, "SUSPEND");
  expect((await readSession(cookie)).actor.tenantStatus).toBe("SUSPENDED");
  await act(tenantId, "DISABLE");
  expect(await readSession(cookie)).toBeNull();
  expect(await attempt(user)).toBe("tenant_disabled");
});

test("a new password needs the old one, and ends every other session", async () => {
  const user = await someone();
  const [own, other] = [await signIn(user), await signIn(user)];
  const session = await readSession(own);
  const newPassword = "outra senha, com ação";
  await expect(changePassword(session, { currentPassword: "wrong", newPassword })).rejects.toThrow("password is wrong");
  await changePassword(session, { currentPassword: user.password, newPassword });
  expect(await readSession(own)).not.toBeNull();
  expect(await readSession(other)).toBeNull();
  expect(await attempt(user)).toBe("wrong_credentials");
  expect(await attempt({ ...user, password: newPassword.normalize("NFD") })).toBe("signed in");
});

test("once enrolled, sign-in needs a code, and each code works once", async () => {
  const { user, secret, usedCode } = await enrolled();
  expect(await attempt(user)).toBe("code_required");
  expect(await attempt({ ...user, code: usedCode })).toBe("wrong_code");
  const code = nextCode(secret).replace(/^.../, "$& ");
  const answers = await Promise.all([1, 2, 3].map(() => attempt({ ...user, code })));
  expect(answers.sort()).toEqual(["signed in", "wrong_code", "wrong_code"]);
  expect((await prisma().user.findUnique({ where: { id: user.id } })).totpSecret).not.toContain(secret);
});

test("a recovery code signs in once", async () => {
  const { user, recoveryCodes } = await enrolled();
  expect(await attempt({ ...user, code: recoveryCodes[0].toUpperCase() })).toBe("signed in");
  expect(await attempt({ ...user, code: recoveryCodes[0] })).toBe("wrong_code");
  expect(await attempt({ ...user, code: recoveryCodes[1] })).toBe("signed in");
});

test("knowing the password does not buy unlimited guesses at the code", async () => {
  const { user, secret } = await enrolled();
  for (let guess = 0; guess < FAILURES_FROM_ONE_PLACE; guess++)
    await attempt({ ...user, code: guess % 2 ? "wrong" : undefined });
  expect(await attempt({ ...user, code: nextCode(secret) })).toBe("too_many_attempts");
});

test("a second factor can be neither replaced nor removed without its code", async () => {
  const { user, session, secret } = await enrolled();
  const other = await beginEnrolment(session, user.password);
  await expect(finishEnrolment(session, nextCode(other.secret))).rejects.toThrow("already set up");
  await expect(dropSecondFactor(session, { currentPassword: user.password, code: "wrong" })).rejects.toThrow(
    "code is wrong",
  );
  await dropSecondFactor(session, { currentPassword: user.password, code: nextCode(secret) });
  expect(await attempt(user)).toBe("signed in");
});

test("each change to a user's own sign-in is audited, with no secret in the row", async () => {
  const { user, session, secret } = await enrolled();
  await dropSecondFactor(session, { currentPassword: user.password, code: nextCode(secret) });
  await changePassword(session, { currentPassword: user.password, newPassword: "another long password" });
  const rows = await prisma().auditEntry.findMany({
    where: { actorId: user.id, targetId: user.id },
    orderBy: { position: "asc" },
  });
  expect(rows.map(({ after }) => JSON.parse(after))).toEqual([
    { totpEnrolled: true },
    { totpEnrolled: false },
    { passwordReplaced: true },
  ]);
});

test("where a second factor is required, an open session can do nothing until it is set up", async () => {
  const operator = await newOperator("admin");
  const [cookie, other] = [await signIn(operator), await signIn(operator)];
  await prisma().user.update({ where: { id: operator.id }, data: { totpRequired: true } });
  const session = await readSession(cookie);
  expect(() => requireCaller(session, "user")).toThrow("second factor");
  await finishEnrolment(session, nextCode((await beginEnrolment(session, operator.password)).secret));
  expect(requireCaller(await readSession(cookie), "admin").id).toBe(operator.id);
  expect(await readSession(other)).toBeNull();
});

test("single sign-on admits only the verified address of an operator", async () => {
  const [operator, integrator] = [await newOperator("viewer", "kim@example.com"), await someone()];
  const claims = { sub: "1", email: "Kim@Example.com", email_verified: true };
  expect((await operatorFor(claims)).id).toBe(operator.id);
  for (const change of [
    { email_verified: false },
    { email_verified: undefined },
    { email: integrator.email },
    { email: "\u212Aim@example.com" },
  ]) {
    expect(await operatorFor({ ...claims, ...change })).toBeNull();
  }
});

test("half a single sign-on configuration, or an issuer in clear, is refused", () => {
  const settings = {
    BALDE_OIDC_ISSUER: "https://id.example.com",
    BALDE_OIDC_CLIENT_ID: "a",
    BALDE_OIDC_CLIENT_SECRET: "b",
  };
  const accepts = (env) => singleSignOnSettingsSchema.safeParse(env).success;
  expect([settings, { PATH: "/bin" }].map(accepts)).toEqual([true, true]);
  expect(
    [{ BALDE_OIDC_CLIENT_ID: "a" }, { ...settings, BALDE_OIDC_ISSUER: "http://localhost.example.com" }].map(accepts),
  ).toEqual([false, false]);
});
