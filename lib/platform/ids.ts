import { randomBytes } from "node:crypto";
import { processWide } from "./process-wide";

const POOL_BYTES = 16_384;
const SEQUENCE_LIMIT = 0x10000;

const state = processWide("ids", () => ({ pool: Buffer.alloc(0), taken: 0, ms: 0, sequence: 0 }));

/** One call to the system's generator serves about a thousand of these. Each byte is handed out once. */
export function randomBytesFromPool(length: number): Buffer {
  const current = state();
  if (current.taken + length > current.pool.length) {
    current.pool = randomBytes(POOL_BYTES);
    current.taken = 0;
  }
  current.taken += length;
  return current.pool.subarray(current.taken - length, current.taken);
}

/** A prefixed id that sorts after every earlier one of this process: time, sequence, then 64 random bits. */
export function newId(prefix: string): string {
  const current = state();
  current.sequence += 1;
  if (Date.now() > current.ms || current.sequence === SEQUENCE_LIMIT) {
    current.ms = Math.max(Date.now(), current.ms + 1);
    current.sequence = 0;
  }
  const order = current.ms.toString(16).padStart(12, "0") + current.sequence.toString(16).padStart(4, "0");
  return `${prefix}_${order}${randomBytesFromPool(8).toString("hex")}`;
}

export function looksLikeId(text: string): boolean {
  return /^[\w-]{1,64}$/.test(text);
}
