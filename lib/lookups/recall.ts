import { measureAt } from "@/lib/meter/measure";
import { createBatcher } from "@/lib/platform/batcher";
import type { Failure } from "@/lib/platform/errors";
import { gatewaySql } from "@/lib/platform/gateway-pool";
import { processWide } from "@/lib/platform/process-wide";
import type { FoundAnswer } from "@/lib/providers/provider";
import { type Allowance, allowanceOf } from "./allowance";
import {
  deniedFailure,
  type KeyMemory,
  type KeyQuestion,
  openAnswer,
  readKeyMemories,
  servesLookup,
} from "./key-memory";

export type Answer = { found: FoundAnswer; cached: boolean } | { failure: Failure };
export type LookupDecision = Answer & { allowance: Allowance };

/** The answer of a live denial record or of the account's cache. Neither spends anything. */
export function answerFromMemory({ entry, denial }: KeyMemory, noCache: boolean, now: number): Answer | null {
  const denied = deniedFailure(denial, now);
  if (denied) return { failure: denied };
  return !noCache && servesLookup(entry, now) ? { found: openAnswer(entry.sealedAnswer), cached: true } : null;
}

async function recallAll(questions: KeyQuestion[]): Promise<(LookupDecision | null)[]> {
  const { now, memories } = await readKeyMemories(gatewaySql, questions);
  const answers = memories.map((memory) => answerFromMemory(memory, false, now));
  const answeredIds = new Set(questions.filter((_, index) => answers[index]).map(({ accountId }) => accountId));
  const accounts = answeredIds.size > 0 ? await measureAt(gatewaySql, [...answeredIds], now) : [];
  const allowances = new Map(accounts.map((account) => [account.id, allowanceOf(account)]));
  return questions.map(({ accountId }, index) => {
    const answer = answers[index];
    return answer ? { allowance: allowances.get(accountId) as Allowance, ...answer } : null;
  });
}

const batcher = processWide("keyRecaller", () => createBatcher(recallAll));

/** Answers from memory without a lock or a write; null if the lookup needs a decision. */
export function recall(question: KeyQuestion): Promise<LookupDecision | null> {
  return batcher()(question);
}
