import { processWide } from "@/lib/platform/process-wide";

export const handlersInProgress = processWide("handlersInProgress", () => ({ count: 0 }));

/** A stop waits for this work even if its client has gone: a trip must end and be recorded. */
export async function runToTheEnd<Result>(work: () => Promise<Result>): Promise<Result> {
  handlersInProgress().count += 1;
  try {
    return await work();
  } finally {
    handlersInProgress().count -= 1;
  }
}
