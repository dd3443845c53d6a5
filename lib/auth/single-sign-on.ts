import type { OAuthConfig } from "next-auth/providers/oauth";
import { z } from "zod";
import { readSettings } from "@/lib/platform/config";
import { prisma } from "@/lib/platform/database";
import { processWide } from "@/lib/platform/process-wide";
import type { SessionOwner } from "./sessions";

export const SINGLE_SIGN_ON = "oidc";

const isProtected = (issuer: string): boolean =>
  /^(https:\/\/|http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(\/|$))/.test(issuer);

export const singleSignOnSettingsSchema = z
  .object({
    BALDE_OIDC_ISSUER: z
      .url({ error: "must be an address" })
      .refine(isProtected, { error: "must start with https://" })
      .optional(),
    BALDE_OIDC_CLIENT_ID: z.string().optional(),
    BALDE_OIDC_CLIENT_SECRET: z.string().optional(),
  })
  .refine((settings) => [0, 3].includes(Object.keys(settings).length), {
    error: "BALDE_OIDC_ISSUER, BALDE_OIDC_CLIENT_ID and BALDE_OIDC_CLIENT_SECRET must be set together",
  });

export const singleSignOnSettings = processWide("singleSignOnSettings", () => readSettings(singleSignOnSettingsSchema));

export type Claims = { sub: string; email?: unknown; email_verified?: unknown };

/** The institution's OpenID Connect provider, if one is configured. */
export function singleSignOnProvider(): OAuthConfig<Claims> | null {
  const {
    BALDE_OIDC_ISSUER: issuer,
    BALDE_OIDC_CLIENT_ID: clientId,
    BALDE_OIDC_CLIENT_SECRET: clientSecret,
  } = singleSignOnSettings();
  if (!issuer) return null;
  return {
    id: SINGLE_SIGN_ON,
    name: "OpenID Connect",
    type: "oauth",
    wellKnown: `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`,
    clientId,
    clientSecret,
    authorization: { params: { scope: "openid email" } },
    idToken: true,
    checks: ["pkce", "state", "nonce"],
    // In the code flow, a provider may keep the e-mail out of the ID token.
    userinfo: { request: ({ client, tokens }) => client.userinfo(tokens as Parameters<typeof client.userinfo>[0]) },
    profile: ({ sub }) => ({ id: sub }),
  };
}

/** The provider only proves an address. Who is an operator, and with which role, is decided in Balde. */
export async function operatorFor({ email, email_verified }: Claims): Promise<SessionOwner | null> {
  if (typeof email !== "string" || email_verified !== true) return null;
  // Only ASCII is folded: toLowerCase would turn a look-alike such as the Kelvin sign into another person's "k".
  const address = email.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  return prisma().user.findUnique({
    where: { email: address, role: { not: null } },
    select: { id: true, passwordHash: true },
  });
}
