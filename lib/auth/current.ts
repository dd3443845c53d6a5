import { cookies, headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import { BaldeError } from "@/lib/platform/errors";
import { type ActorOf, type Caller, isCaller } from "./callers";
import { REQUESTED_PATH_HEADER } from "./paths";
import { readSession, SESSION_COOKIE, type SignedIn } from "./sessions";

/** Whoever this request's cookie belongs to. */
export const signedInUser: () => Promise<SignedIn | null> = cache(async () =>
  readSession((await cookies()).get(SESSION_COOKIE)?.value),
);

/** Sends a stranger to sign in, and back here afterwards. */
export async function currentUser(): Promise<SignedIn> {
  const user = await signedInUser();
  if (user) return user;
  const next = (await headers()).get(REQUESTED_PATH_HEADER) ?? "/";
  redirect(next === "/" ? "/login" : `/login?${new URLSearchParams({ next })}`);
}

/** The first line of every page: layouts are not run again when the reader moves between pages. */
export async function currentActor<C extends Caller>(caller: C): Promise<ActorOf<C>> {
  const { actor, mustEnrol } = await currentUser();
  if (mustEnrol) redirect("/conta");
  if (isCaller(actor, caller)) return actor;
  return caller === "integrator" ? redirect("/admin") : notFound();
}

/** Shows the 404 page for what does not exist or is out of the reader's reach. */
export async function orNotFound<Result>(reading: Promise<Result>): Promise<Result> {
  try {
    return await reading;
  } catch (error) {
    if (error instanceof BaldeError && (error.code === "not_found" || error.code === "forbidden")) notFound();
    throw error;
  }
}
