import { setFlagsFromString } from "node:v8";

export function tuneGarbageCollector(): void {
  // After a burst V8 takes a request's objects for long-lived ones, and every later collection then pauses for longer.
  setFlagsFromString("--no-allocation-site-pretenuring");
  // On a large machine the heap would otherwise grow to four times what is live before it is collected.
  setFlagsFromString("--heap-growing-percent=100");
}
