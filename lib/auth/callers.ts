import { BaldeError } from "@/lib/platform/errors";
import type { OperatorRole } from "@/prisma/generated/enums";
import { hasRole } from "./access";
import type { Actor, Integrator, Operator } from "./actor";
import type { SignedIn } from "./sessions";

/** Who may open a page or call an action: anyone signed in, a tenant's user, or an operator of this role or higher. */
export type Caller = "user" | "integrator" | OperatorRole;

export type ActorOf<C extends Caller> = C extends "user" ? Actor : C extends "integrator" ? Integrator : Operator;

export function isCaller<C extends Caller>(actor: Actor, caller: C): actor is ActorOf<C> {
  if (caller === "user") return true;
  return caller === "integrator" ? actor.kind === "integrator" : hasRole(actor, caller);
}

export function requireCaller<C extends Caller>(user: SignedIn | null, caller: C): ActorOf<C> {
  if (!user) throw new BaldeError("unauthorized", "Sign in first.");
  if (user.mustEnrol) throw new BaldeError("forbidden", "Set up a second factor first.", { reason: "must_enrol" });
  if (!isCaller(user.actor, caller)) throw new BaldeError("forbidden", `This is for the role ${caller}.`);
  return user.actor;
}
