import { bridge } from "./bridge";
import { type Dict, dict } from "./dict/dict";
import { type Directory, type LookupAnswer, ProviderError, type Settlement } from "./provider";
import { sandbox } from "./sandbox/sandbox";
import type { ProviderSettings } from "./settings";
import { woovi } from "./woovi/woovi";

export type Adapters = { directory: Directory | Dict; settlement: Settlement };

function settler(choice: ProviderSettings["settlement"]): Directory & Settlement {
  if (choice.name === "sandbox") return sandbox();
  return choice.name === "bridge" ? bridge(choice) : woovi(choice);
}

/** Woovi pays whoever owns the key by then, so an owner that we had kept could pass the document check wrongly. */
function uncached(directory: Adapters["directory"]): Adapters["directory"] {
  return {
    ...directory,
    async lookUp(question, signal): Promise<LookupAnswer> {
      const answer = await directory.lookUp(question, signal);
      return answer.outcome === "FOUND" ? { ...answer, maxAgeSeconds: 0 } : answer;
    },
  };
}

export function createAdapters({ directory, settlement }: ProviderSettings, ispb: string): Adapters {
  // Each role has its own connections, so that slow transfers never hold up lookups.
  const adapter = directory.name === "dict" ? dict({ ...directory, ispb }) : settler(directory);
  return {
    directory: settlement.name === "woovi" ? uncached(adapter) : adapter,
    settlement: settler(settlement),
  };
}

/** Rejects on time even if `work` ignores the signal, as a query or a connection being opened does. */
export function withinTimeout<Result>(
  timeoutMs: number,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const controller = new AbortController();
    const result = work(controller.signal);
    const timer = setTimeout(() => {
      reject(new ProviderError(`no answer in ${timeoutMs} ms`));
      controller.abort();
    }, timeoutMs);
    result.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Other errors' messages may quote a key or a reply, so only their code is told. */
export function describeFailure(error: unknown): string {
  const { name, message, code } = Object(error);
  return name === "ProviderError" ? message : String(code ?? name);
}
