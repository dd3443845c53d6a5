import { randomInt } from "node:crypto";
import { z } from "zod";
import { requireAccount } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { type LookupResult, lookUpKey } from "@/lib/lookups/look-up-key";
import { BaldeError } from "@/lib/platform/errors";
import { isSandbox } from "@/lib/providers";
import { foundKey, missingKey } from "@/lib/providers/sandbox/catalogue";

export const sandboxRunSchema = z.strictObject({
  scenario: z.enum(["burst", "scan"]).meta({
    description:
      "A burst asks for keys that exist, all at once. A scan walks a range of CPFs, of which most are missing.",
  }),
  lookups: z.int().min(1).max(200).default(30),
});

export const sandboxRunResultSchema = z.object({
  answers: z.record(z.string(), z.int()).meta({
    description: "How many lookups got `found`, and how many each error code.",
    examples: [{ found: 20, dict_lookup_limit_exceeded: 10 }],
  }),
});
export type SandboxRunResult = z.infer<typeof sandboxRunResultSchema>;

/** Trying things out against a real directory would be the very abuse that Balde exists to stop. */
export function requireSandbox(): void {
  if (!isSandbox()) throw new BaldeError("not_found", "This exists only in the sandbox.");
}

/** Real lookups, decided and recorded like any others. */
export async function runInSandbox(
  actor: Actor,
  accountId: string,
  { scenario, lookups }: z.output<typeof sandboxRunSchema>,
): Promise<SandboxRunResult> {
  requireSandbox();
  await requireAccount(actor, accountId, "write");
  // A new stretch each time, so that neither the cache nor a denial record answers.
  const start = randomInt(1e9);
  const numbers = Array.from({ length: lookups }, (_, index) => start + index);
  const lookUp = (key: string): Promise<LookupResult> => lookUpKey(actor, accountId, { key });
  const results: LookupResult[] = [];
  if (scenario === "burst") results.push(...(await Promise.all(numbers.map((n) => lookUp(foundKey("EMAIL", n))))));
  else for (const n of numbers) results.push(await lookUp(n % 5 === 0 ? foundKey("CPF", n) : missingKey("CPF", n)));

  const answers: Record<string, number> = {};
  for (const result of results) {
    const answer = "owner" in result ? "found" : result.failure.code;
    answers[answer] = (answers[answer] ?? 0) + 1;
  }
  return { answers };
}
