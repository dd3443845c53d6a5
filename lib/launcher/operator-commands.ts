import { randomBytes } from "node:crypto";
import { verifyAudit, verifyQuerySchema } from "@/lib/audit/verify-audit";
import type { Operator } from "@/lib/auth/actor";
import { createOperator, newOperatorSchema, updateOperator } from "@/lib/operators/operators";
import { createToken } from "@/lib/operators/tokens";
import { prisma } from "@/lib/platform/database";
import { parseInput } from "@/lib/platform/validation";
import { emailSchema } from "@/lib/tenants/users";
import { CommandError } from "./command-error";

/** Whoever can run the command already holds the database and its secret. */
const COMMAND_LINE: Operator = { kind: "operator", id: "command-line", name: "command-line", role: "admin" };

/** Generated and not typed, so that it stays out of the shell's history. */
const newPassword = (): string => randomBytes(12).toString("hex");

export async function addOperator(
  email: string,
  options: { name?: string; role: string; token?: boolean },
): Promise<string> {
  const password = newPassword();
  const input = parseInput(newOperatorSchema, { email, name: options.name ?? email, role: options.role, password });
  const { id } = await createOperator(COMMAND_LINE, input);
  const lines = [
    `Created ${input.email} with the role ${input.role}. This is shown only once:`,
    `Password: ${password}`,
  ];
  if (options.token) {
    const { secret } = await createToken(COMMAND_LINE, { operatorId: id, name: "Command line" });
    lines.push(`Token: ${secret}`);
  }
  return lines.join("\n");
}

/** The way back in for an administrator who has lost the password or the second factor. */
export async function resetOperator(email: string): Promise<string> {
  const operator = await prisma().user.findUnique({ where: { email: parseInput(emailSchema, email), tenantId: null } });
  if (!operator) throw new CommandError(`There is no operator ${email}.`);
  const password = newPassword();
  await updateOperator(COMMAND_LINE, operator.id, { password, resetTotp: true });
  return `Signed ${operator.email} out and removed their second factor. This is shown only once:\nPassword: ${password}`;
}

export async function checkAuditLog(options: { head?: string }): Promise<string> {
  const { entries, head, fault } = await verifyAudit(parseInput(verifyQuerySchema, options).head);
  if (fault) throw new CommandError(`The audit log is broken at entry ${fault.position}: ${fault.kind}.`);
  return `The audit log is intact: ${entries} entries.\nHead: ${head}`;
}
