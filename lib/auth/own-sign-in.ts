import { recordAudit } from "@/lib/audit/record-audit";
import { seal, unseal } from "@/lib/platform/crypto";
import { type Database, prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { userTarget } from "@/lib/tenants/users";
import { hashPassword, verifyPassword } from "./password";
import { enrol, newAuthenticator, spendCode, wrongCode } from "./second-factor";
import { type SignedIn, stampOf } from "./sessions";
import { throttled } from "./throttle";

/** A session left open on someone's desk must not be enough to take the user over. */
async function proveIdentity({ actor, email }: SignedIn, currentPassword: string, code?: string): Promise<void> {
  // Counted apart, or a right password alone would clear the count of wrong codes.
  await throttled(code === undefined ? "password" : "code", email, "", async () => {
    const user = await prisma().user.findUniqueOrThrow({ where: { id: actor.id } });
    if (!user.passwordHash || !(await verifyPassword(user.passwordHash, currentPassword))) {
      throw new BaldeError("invalid_request", "The password is wrong.", {
        field: "currentPassword",
        reason: "wrong_password",
      });
    }
    if (code !== undefined && !(await spendCode(user, code))) throw wrongCode();
  });
}

function audit(database: Database, { actor, email }: SignedIn, before: object | null, after: object): Promise<void> {
  const target = userTarget({ id: actor.id, email, tenantId: actor.kind === "integrator" ? actor.tenantId : null });
  return recordAudit(database, actor, { action: `${target.type}.update`, target, before, after });
}

export async function readOwnSignIn({
  actor,
}: SignedIn): Promise<{ hasPassword: boolean; hasSecondFactor: boolean; required: boolean }> {
  const user = await prisma().user.findUniqueOrThrow({ where: { id: actor.id } });
  return {
    hasPassword: user.passwordHash !== null,
    hasSecondFactor: user.totpSecret !== null,
    required: user.totpRequired,
  };
}

/** Only the session that changes the password outlives it. */
export async function changePassword(
  user: SignedIn,
  input: { currentPassword: string; newPassword: string },
): Promise<void> {
  await proveIdentity(user, input.currentPassword);
  const passwordHash = await hashPassword(input.newPassword);
  await prisma().$transaction(async (database) => {
    await database.user.update({ where: { id: user.actor.id }, data: { passwordHash } });
    await database.session.update({
      where: { secretHash: user.sessionHash },
      data: { passwordStamp: stampOf(passwordHash) },
    });
    await audit(database, user, null, { passwordReplaced: true });
  });
}

export async function beginEnrolment(
  user: SignedIn,
  currentPassword: string,
): Promise<{ secret: string; uri: string }> {
  await proveIdentity(user, currentPassword);
  const authenticator = newAuthenticator(user.email);
  await prisma().session.update({
    where: { secretHash: user.sessionHash },
    data: { enrolment: seal("enrolment", authenticator.secret) },
  });
  return authenticator;
}

/** Returns the recovery codes. Other sessions never showed a code, so they end. */
export async function finishEnrolment(user: SignedIn, code: string): Promise<string[]> {
  const session = { secretHash: user.sessionHash };
  const { enrolment } = await prisma().session.findUniqueOrThrow({ where: session });
  if (!enrolment) throw wrongCode();
  return prisma().$transaction(async (database) => {
    const recoveryCodes = await enrol(database, user.actor.id, unseal("enrolment", enrolment), code);
    await database.session.update({ where: session, data: { enrolment: null } });
    await database.session.deleteMany({ where: { userId: user.actor.id, NOT: session } });
    await audit(database, user, { totpEnrolled: false }, { totpEnrolled: true });
    return recoveryCodes;
  });
}

/** Where one is required, this is how a device is replaced: the user must enrol again before anything else. */
export async function dropSecondFactor(
  user: SignedIn,
  input: { currentPassword: string; code: string },
): Promise<void> {
  await proveIdentity(user, input.currentPassword, input.code);
  await prisma().$transaction(async (database) => {
    await database.user.update({ where: { id: user.actor.id }, data: { totpSecret: null, totpLastStep: null } });
    await audit(database, user, { totpEnrolled: true }, { totpEnrolled: false });
  });
}
