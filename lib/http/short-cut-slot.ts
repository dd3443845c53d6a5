import type { IncomingMessage, ServerResponse } from "node:http";
import { processWide } from "@/lib/platform/process-wide";

/** Answers a request, or returns undefined to leave it to Next. */
export type ShortCut = (request: IncomingMessage, response: ServerResponse) => Promise<void> | undefined;

/** Filled by Next's instrumentation, which is bundled with the routes, for the launcher's server, which is not. */
export const shortCutSlot: () => { shortCut?: ShortCut } = processWide("shortCut", () => ({}));
