import { z } from "zod";
import { prisma } from "@/lib/platform/database";
import { CHAIN_START, hashOfEntry } from "./chain";

const BATCH = 1000;

export const verifyQuerySchema = z.object({
  head: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^[0-9a-f]{64}$/, { error: "must be the 64 characters of an earlier head" })
    .optional()
    .meta({ description: "The head of an earlier verification. It shows whether the log has lost its end since." }),
});

export const verificationSchema = z.object({
  intact: z.boolean(),
  entries: z.int().meta({ description: "How many entries were found sound." }),
  head: z.string().meta({ description: "The hash of the last sound entry. Keep it outside the database." }),
  fault: z.object({ kind: z.enum(["altered", "missing", "truncated"]), position: z.int() }).nullable(),
});
export type Verification = z.infer<typeof verificationSchema>;

/** Walks the whole chain. A chain cut short is still a chain, so that is only seen against an `earlierHead`. */
export async function verifyAudit(earlierHead?: string): Promise<Verification> {
  let last = CHAIN_START;
  let metEarlierHead = earlierHead === undefined;
  const verdict = (kind?: NonNullable<Verification["fault"]>["kind"]): Verification => ({
    intact: !kind,
    entries: last.position,
    head: last.hash,
    fault: kind ? { kind, position: last.position + 1 } : null,
  });
  for (;;) {
    const entries = await prisma().auditEntry.findMany({
      // The first batch has no lower bound, or an entry slipped in before the first would go unseen.
      where: last === CHAIN_START ? {} : { position: { gt: last.position } },
      orderBy: { position: "asc" },
      take: BATCH,
    });
    for (const entry of entries) {
      if (entry.position > last.position + 1) return verdict("missing");
      if (entry.previousHash !== last.hash || entry.hash !== hashOfEntry(entry)) return verdict("altered");
      metEarlierHead ||= entry.hash === earlierHead;
      last = entry;
    }
    if (entries.length < BATCH) return verdict(metEarlierHead ? undefined : "truncated");
  }
}
