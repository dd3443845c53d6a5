import type { NextRequest } from "next/server";
import NextAuth, { type NextAuthOptions } from "next-auth";
import { decode, encode } from "next-auth/jwt";
import Credentials from "next-auth/providers/credentials";
import { failureOf } from "@/lib/http/reply";
import { derivedKey } from "@/lib/platform/crypto";
import { log } from "@/lib/platform/log";
import { endSession, readSession, SESSION_COOKIE, SESSION_SECONDS, type SessionOwner, startSession } from "./sessions";
import { checkCredentials } from "./sign-in";
import { type Claims, operatorFor, SINGLE_SIGN_ON, singleSignOnProvider } from "./single-sign-on";

const MAX_FORM_BYTES = 8192;

// next-auth's only switch for following the request's own host, so that sign-in works under each of the server's names.
process.env.AUTH_TRUST_HOST = "true";

function optionsFor(request: NextRequest): NextAuthOptions {
  // The last address is the one that the nearest proxy saw.
  const place = request.headers.get("x-forwarded-for")?.split(",").at(-1)?.trim() ?? "";
  const secure = request.headers.get("x-forwarded-proto") !== "http";
  const singleSignOn = singleSignOnProvider();
  return {
    secret: derivedKey("sign-in").export().toString("hex"),
    pages: { signIn: "/login", error: "/login" },
    session: { maxAge: SESSION_SECONDS },
    cookies: {
      sessionToken: { name: SESSION_COOKIE, options: { httpOnly: true, sameSite: "lax", path: "/", secure } },
    },
    providers: [
      Credentials({
        credentials: { email: {}, password: {}, code: {} },
        authorize: (credentials) =>
          checkCredentials(credentials, place).catch((error: unknown) => {
            // The message travels to the browser in a URL, so it is only ever a name.
            const { code, details } = failureOf(error);
            throw new Error(String(details?.reason ?? code));
          }),
      }),
      ...(singleSignOn ? [singleSignOn] : []),
    ],
    callbacks: {
      async signIn({ account, user, profile }) {
        if (account?.provider !== SINGLE_SIGN_ON) return true;
        const operator = await operatorFor(profile as Claims).catch((error: unknown) => {
          throw new Error(failureOf(error).code);
        });
        Object.assign(user, operator);
        return operator !== null;
      },
      jwt: async ({ token, user, account }) =>
        account ? { session: await startSession(user as SessionOwner, account.provider === SINGLE_SIGN_ON) } : token,
    },
    // The session cookie holds the secret of a database row. next-auth's own short-lived cookies, which it salts, stay JWTs.
    jwt: {
      encode: (params) => (params.salt ? encode(params) : String(params.token?.session)),
      async decode(params) {
        if (params.salt) return decode(params);
        const user = await readSession(params.token);
        return user && { session: params.token, name: user.name, email: user.email };
      },
    },
    events: { signOut: () => endSession(request.cookies.get(SESSION_COOKIE)?.value ?? "") },
    logger: {
      error: (code, detail) =>
        log.warn({ code, err: detail instanceof Error ? detail : detail.error }, "sign-in failed"),
      warn: (code) => log.warn({ code }, "sign-in warning"),
    },
  };
}

export async function handleAuth(
  request: NextRequest,
  context: { params: Promise<{ nextauth: string[] }> },
): Promise<Response> {
  // next-auth would let anyone write to the log, and would read a body of any size.
  if ((await context.params).nextauth[0] === "_log") return new Response(null, { status: 404 });
  if (request.method === "POST" && !(Number(request.headers.get("content-length") ?? Number.NaN) <= MAX_FORM_BYTES)) {
    return new Response(null, { status: 413 });
  }
  return NextAuth(request, context, optionsFor(request));
}
