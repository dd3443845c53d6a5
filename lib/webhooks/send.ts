import type { Readable } from "node:stream";
import { Agent, request } from "undici";
import { ADDRESS_REFUSED, type AddressGuard, guardedConnector } from "./address-guard";
import type { AttemptError, Outcome } from "./outcome";

const ANSWER_TIMEOUT_MS = 15_000;
export const MAX_RESPONSE_BYTES = 1024;

export type Sender = {
  /** Never rejects: whatever goes wrong is an outcome. */
  send: (url: string, headers: Record<string, string>, body: string) => Promise<Outcome>;
  /** Cuts the requests that are still open. */
  close: () => Promise<void>;
};

function attemptError(error: unknown): AttemptError {
  const code = String((error as { code?: unknown }).code);
  if (code === ADDRESS_REFUSED) return "address_refused";
  if (code === "ENOTFOUND") return "name_not_found";
  if (/TIMEOUT|ETIMEDOUT/.test(code)) return "timeout";
  return /CERT|TLS|SSL|EPROTO|UNABLE_TO_/.test(code) ? "tls_failed" : "connection_failed";
}

/** The status has already decided the attempt, so a body that breaks off or never ends is kept as far as it came. */
async function readStart(body: Readable): Promise<string> {
  let start = Buffer.alloc(0);
  try {
    for await (const chunk of body) {
      start = Buffer.concat([start, chunk]);
      if (start.length >= MAX_RESPONSE_BYTES) break;
    }
  } catch {}
  // PostgreSQL cannot store a NUL.
  return start.toString("utf8", 0, MAX_RESPONSE_BYTES).replaceAll("\0", "\uFFFD");
}

/** Kept-alive connections that pass the address guard. A redirect is an answer, never followed. */
export function createSender(guard: AddressGuard, timeoutMs: number = ANSWER_TIMEOUT_MS): Sender {
  const dispatcher = new Agent({ connect: guardedConnector(guard) });

  async function send(url: string, signed: Record<string, string>, body: string): Promise<Outcome> {
    const startedAt = performance.now();
    const elapsed = (): number => Math.round(performance.now() - startedAt);
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), timeoutMs);
    try {
      const headers = { "content-type": "application/json", "user-agent": "Balde-Webhooks", ...signed };
      const answer = await request(url, { dispatcher, method: "POST", headers, body, signal: deadline.signal });
      const response = await readStart(answer.body);
      return { statusCode: answer.statusCode, error: null, durationMs: elapsed(), response };
    } catch (cause) {
      const error = deadline.signal.aborted ? "timeout" : attemptError(cause);
      return { statusCode: null, error, durationMs: elapsed(), response: "" };
    } finally {
      clearTimeout(timer);
    }
  }

  return { send, close: () => dispatcher.destroy() };
}
