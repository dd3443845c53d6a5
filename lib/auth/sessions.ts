import { hashSecret, issueSecret, keyedHash } from "@/lib/platform/crypto";
import { prisma } from "@/lib/platform/database";
import type { Actor } from "./actor";

export const SESSION_COOKIE = "balde.session";
export const SESSION_SECONDS = 12 * 3600;

export type SignedIn = {
  actor: Actor;
  name: string;
  email: string;
  /** Null for an operator. */
  tenantName: string | null;
  /** A second factor is required and missing: until it is set up, nothing else is allowed. */
  mustEnrol: boolean;
  sessionHash: string;
};

export type SessionOwner = { id: string; passwordHash: string | null };

export const stampOf = (passwordHash: string | null): string => keyedHash("password-stamp", passwordHash ?? "");

/** Returns the secret for the browser's cookie. */
export async function startSession(user: SessionOwner, singleSignOn = false): Promise<string> {
  const { secret, secretHash } = issueSecret("ses");
  const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000);
  await prisma().session.deleteMany({ where: { expiresAt: { lt: new Date() } } });
  await prisma().session.create({
    data: { secretHash, userId: user.id, passwordStamp: stampOf(user.passwordHash), singleSignOn, expiresAt },
  });
  return secret;
}

export async function endSession(secret: string): Promise<void> {
  await prisma().session.deleteMany({ where: { secretHash: hashSecret(secret) } });
}

/** Read anew on each request, so that a removal, a new role or a disabled tenant holds at once. */
export async function readSession(secret: string | undefined): Promise<SignedIn | null> {
  if (!secret) return null;
  const sessionHash = hashSecret(secret);
  const session = await prisma().session.findUnique({
    where: { secretHash: sessionHash, expiresAt: { gt: new Date() } },
    include: { user: { include: { tenant: { select: { id: true, name: true, status: true } } } } },
  });
  if (!session) return null;
  const { id, name, email, role, tenant, passwordHash, totpRequired, totpSecret } = session.user;
  if (session.passwordStamp !== stampOf(passwordHash) || tenant?.status === "DISABLED") return null;
  const actor: Actor | null = tenant
    ? {
        kind: "integrator",
        id,
        name: email,
        tenantId: tenant.id,
        tenantStatus: tenant.status,
        accountId: null,
        readOnly: false,
      }
    : role && { kind: "operator", id, name: email, role };
  // With single sign-on, the second factor is the identity provider's business.
  const mustEnrol = totpRequired && !totpSecret && !session.singleSignOn;
  return actor && { actor, name, email, tenantName: tenant?.name ?? null, mustEnrol, sessionHash };
}
