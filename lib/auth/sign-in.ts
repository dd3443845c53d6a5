import { randomUUID } from "node:crypto";
import { z } from "zod";
import { prisma } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { processWide } from "@/lib/platform/process-wide";
import { parseInput } from "@/lib/platform/validation";
import { hashPassword, MAX_PASSWORD_LENGTH, verifyPassword } from "./password";
import { spendCode, wrongCode } from "./second-factor";
import type { SessionOwner } from "./sessions";
import { throttled } from "./throttle";

const credentialsSchema = z.object({
  email: z.string().trim().toLowerCase().max(320),
  password: z.string().max(MAX_PASSWORD_LENGTH),
  code: z.string().trim().max(64).optional(),
});

// Checked in place of a missing user's, so that the time taken doesn't tell which addresses exist.
const decoyHash = processWide("decoyPasswordHash", () => hashPassword(randomUUID()));

const refusal = (reason: string): BaldeError => new BaldeError("unauthorized", "Sign-in was refused.", { reason });

/** The user with this e-mail, password and, if one is set up, second factor. `place` is the client's address. */
export async function checkCredentials(input: unknown, place: string): Promise<SessionOwner> {
  const { email, password, code } = parseInput(credentialsSchema, input);
  const user = await throttled("sign-in", email, place, async () => {
    const found = await prisma().user.findUnique({
      where: { email },
      include: { tenant: { select: { status: true } } },
    });
    const matches = await verifyPassword(found?.passwordHash ?? (await decoyHash()), password);
    if (!found?.passwordHash || !matches) throw refusal("wrong_credentials");
    if (found.totpSecret) {
      if (!code) throw refusal("code_required");
      if (!(await spendCode(found, code))) throw wrongCode();
    }
    return found;
  });
  if (user.tenant?.status === "DISABLED") throw new BaldeError("tenant_disabled");
  return { id: user.id, passwordHash: user.passwordHash };
}
