import { randomBytes } from "node:crypto";
import { Secret, TOTP } from "otpauth";
import { keyedHash, seal, unseal } from "@/lib/platform/crypto";
import { type Database, prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import type { User } from "@/prisma/generated/client";

const RECOVERY_CODES = 8;

/** What `User.totpSecret` holds, so that clearing that one column also voids the recovery codes. */
type SecondFactor = { secret: string; recoveryHashes: string[] };

const compact = (typed: string): string => typed.replace(/[\s-]/g, "").toLowerCase();
const hashRecoveryCode = (code: string): string => keyedHash("recovery-code", compact(code));
const newRecoveryCode = (): string =>
  randomBytes(6)
    .toString("hex")
    .replace(/.{4}(?!$)/g, "$&-");

/** The 30-second step that this code belongs to, allowing a clock that is one step off. */
function stepOf(secret: string, code: string): number | null {
  if (!/^\d{6}$/.test(compact(code))) return null;
  const totp = new TOTP({ secret });
  const timestamp = Date.now();
  const drift = totp.validate({ token: compact(code), timestamp, window: 1 });
  return drift === null ? null : totp.counter({ timestamp }) + drift;
}

export function wrongCode(): BaldeError {
  return new BaldeError("invalid_request", "The code is wrong or was already used.", {
    field: "code",
    reason: "wrong_code",
  });
}

/** A secret for an authenticator app, and the address that its QR code carries. */
export function newAuthenticator(email: string): { secret: string; uri: string } {
  const secret = new Secret({ size: 20 }).base32;
  return { secret, uri: new TOTP({ issuer: "Balde", label: email, secret }).toString() };
}

/** Turns the second factor on once a code shows that the app has the secret. Returns its recovery codes. */
export async function enrol(database: Database, userId: string, secret: string, code: string): Promise<string[]> {
  const totpLastStep = stepOf(secret, code);
  if (totpLastStep === null) throw wrongCode();
  const codes = Array.from({ length: RECOVERY_CODES }, newRecoveryCode);
  const factor: SecondFactor = { secret, recoveryHashes: codes.map(hashRecoveryCode) };
  const { count } = await database.user.updateMany({
    where: { id: userId, totpSecret: null },
    data: { totpSecret: seal("totp", factor), totpLastStep },
  });
  if (count === 0) throw new BaldeError("conflict", "A second factor is already set up.");
  return codes;
}

/** Accepts a code from the app or a recovery code, each only once, even from two instances at the same moment. */
export async function spendCode({ id, totpSecret }: Pick<User, "id" | "totpSecret">, code: string): Promise<boolean> {
  if (!totpSecret) return false;
  const { secret, recoveryHashes } = unseal<SecondFactor>("totp", totpSecret);
  const step = stepOf(secret, code);
  const unspent = recoveryHashes.filter((hash) => hash !== hashRecoveryCode(code));
  if (step === null && unspent.length === recoveryHashes.length) return false;
  const { count } = await (step === null
    ? prisma().user.updateMany({
        where: { id, totpSecret },
        data: { totpSecret: seal("totp", { secret, recoveryHashes: unspent }) },
      })
    : prisma().user.updateMany({ where: { id, totpLastStep: { lt: step } }, data: { totpLastStep: step } }));
  return count === 1;
}
