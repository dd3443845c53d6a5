import { destination, pino } from "pino";

export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

type LoggedError = { type: string; message: string; code?: string; stack?: string; cause?: LoggedError };

/** Drivers hang row values, parameters and URLs on their errors, so only these fields are kept. */
function describeError(error: unknown, causesLeft = 3): LoggedError {
  if (!(error instanceof Error)) return { type: typeof error, message: String(error) };
  return {
    type: error.name,
    message: error.message,
    code: "code" in error ? String(error.code) : undefined,
    stack: error.stack,
    cause: error.cause && causesLeft > 0 ? describeError(error.cause, causesLeft - 1) : undefined,
  };
}

/** JSON lines on standard output. Pass errors as `err`. Never pass a key, a document or a request path. */
export const log = pino(
  {
    level: LOG_LEVELS.find((level) => level === process.env.BALDE_LOG_LEVEL) ?? "info",
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: (error) => describeError(error) },
  },
  // Lines leave in batches. A reader that falls behind must not stop the gateway: past `maxLength` bytes they are dropped.
  destination({ sync: false, minLength: 8192, periodicFlush: 250, maxLength: 16 * 1024 * 1024 }),
);
