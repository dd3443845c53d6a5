import { config } from "@/lib/platform/config";
import { hashSecret } from "@/lib/platform/crypto";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import type { Operator } from "./actor";

export const BOOTSTRAP_OPERATOR: Operator = { kind: "operator", id: "bootstrap", name: "bootstrap", role: "admin" };

export async function authenticateOperatorToken(secret: string): Promise<Operator> {
  const secretHash = hashSecret(secret);
  const bootstrapToken = config().BALDE_OPERATOR_TOKEN;
  // Comparing keyed hashes tells a timing observer nothing about the token.
  if (bootstrapToken && hashSecret(bootstrapToken) === secretHash) return BOOTSTRAP_OPERATOR;
  const token = await prisma().operatorToken.findUnique({
    where: { secretHash, revokedAt: null },
    select: { user: { select: { id: true, email: true, role: true } } },
  });
  if (!token?.user.role) throw new BaldeError("unauthorized");
  return { kind: "operator", id: token.user.id, name: token.user.email, role: token.user.role };
}
