import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { processWide } from "@/lib/platform/process-wide";

/** What answered an account's last lookup on this instance. The next is usually alike; if not, it is only slower. */
export type Habit = "memory" | "trip" | "refusal";

export const habits = processWide("habits", () => new LRUCache<string, Habit>({ max: 20_000 }));

const GATHERING_MS = 10;

const gathering = processWide("insisting", () => ({ until: undefined as Promise<void> | undefined }));

/** Holds the lookups that insist against a refusal for a moment, so that they share a turn and leave room for others. */
export function gatherInsisting(): Promise<void> {
  gathering().until ??= sleep(GATHERING_MS).then(() => {
    gathering().until = undefined;
  });
  return gathering().until as Promise<void>;
}
