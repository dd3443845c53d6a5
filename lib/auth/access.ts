import { prisma } from "@/lib/platform/database";
import { BaldeError, type Failure, failure } from "@/lib/platform/errors";
import { looksLikeId } from "@/lib/platform/ids";
import type { OperatorRole } from "@/prisma/generated/enums";
import type { Actor, Integrator, Operator, ReachedAccount } from "./actor";

/** A key lookup is a read. */
export type Mode = "read" | "write";

const ROLE_RANK: Record<OperatorRole, number> = { viewer: 0, operator: 1, admin: 2 };

export function hasRole(actor: Actor, role: OperatorRole): boolean {
  return actor.kind === "operator" && ROLE_RANK[actor.role] >= ROLE_RANK[role];
}

export function requireOperator(actor: Actor, role: OperatorRole): asserts actor is Operator {
  if (!hasRole(actor, role)) throw new BaldeError("forbidden", `This needs an operator with the role ${role}.`);
}

type Statuses = Pick<ReachedAccount, "tenantStatus"> & Partial<Pick<ReachedAccount, "status">>;

/** The suspension that stops this, if any. */
export function suspensionOf({ tenantStatus, status }: Statuses, mode: Mode): Failure | null {
  if (tenantStatus === "DISABLED") return failure("tenant_disabled");
  if (status === "SUSPENDED") return { code: "forbidden", message: "The account is suspended." };
  return tenantStatus === "SUSPENDED" && mode === "write" ? failure("tenant_suspended") : null;
}

function requireStanding(actor: Integrator, statuses: Statuses, mode: Mode): void {
  const suspension = suspensionOf(statuses, mode);
  if (suspension) throw new BaldeError(suspension.code, suspension.message);
  if (mode === "write" && actor.readOnly) throw new BaldeError("forbidden", "This API key is read-only.");
}

/** For what belongs to a whole tenant. Viewers may read it and admins write; a key bound to an account may do neither. */
export function requireTenant(actor: Actor, tenantId: string, mode: Mode): void {
  if (actor.kind === "operator") {
    requireOperator(actor, mode === "read" ? "viewer" : "admin");
    return;
  }
  if (actor.tenantId !== tenantId) throw new BaldeError("not_found", "There is no such tenant.");
  requireStanding(actor, actor, mode);
  if (actor.accountId) throw new BaldeError("forbidden", "This needs an API key that is not bound to an account.");
}

async function findAccount(actor: Actor, id: string): Promise<ReachedAccount | null> {
  if (actor.kind === "integrator" && actor.reached?.id === id) return actor.reached;
  if (!looksLikeId(id)) return null;
  const row = await prisma().account.findUnique({
    where: { id },
    select: { tenantId: true, payerId: true, acceptance: true, status: true, tenant: { select: { status: true } } },
  });
  if (!row) return null;
  const { tenant, ...account } = row;
  return { id, ...account, tenantStatus: tenant.status };
}

/** An account within the actor's reach, even a suspended one: screens still show what happened to it. */
export async function reachAccount(actor: Actor, accountId: string): Promise<ReachedAccount> {
  const account = await findAccount(actor, accountId);
  const reached =
    account &&
    (actor.kind === "operator" ||
      (account.tenantId === actor.tenantId && (actor.accountId ?? accountId) === accountId));
  if (!reached) throw new BaldeError("not_found", "There is no such account.");
  if (actor.kind === "integrator" && account.tenantStatus === "DISABLED") throw new BaldeError("tenant_disabled");
  return account;
}

/** An account that an integrator may use now. Operators never look up keys or pay in a tenant's name. */
export async function requireAccount(actor: Actor, accountId: string, mode: Mode): Promise<ReachedAccount> {
  if (actor.kind === "operator") throw new BaldeError("forbidden", "Only the tenant can use its account.");
  const account = await reachAccount(actor, accountId);
  requireStanding(actor, account, mode);
  return account;
}
