import { config } from "@/lib/platform/config";
import { isDatabaseOutage } from "@/lib/platform/database";
import { BaldeError } from "@/lib/platform/errors";
import { processWide } from "@/lib/platform/process-wide";
import { interleave } from "./interleave";
import { playTurn } from "./play-turn";
import { type Step, WAIT } from "./turn";

const PATIENCE_BEYOND_TIMEOUT_MS = 5000;
/** How soon a waiting step looks again, in case another instance ended the trip that it waits for. */
const POLL_MS = 25;
const MAX_STEPS_PER_TURN = 256;
const MAX_PAYERS_PER_TENANT = 32;
const MAX_NEW_STEPS_PER_PAYER = 64;
const WAITING_STEPS_PER_PAGE = 32;
const MAX_QUEUED_PER_PAYER = 10_000;
const MAX_TURNS_WAITING_FOR_A_LOCK = 3;
const LOCK_CONFLICTS = ["55P03", "40P01"];

type Entry = {
  step: Step<unknown>;
  deadline: number;
  state: "new" | "waiting" | "done";
  resolve: (result: unknown) => void;
  reject: (error: unknown) => void;
};

/** One payer's steps, in order of arrival. */
type Line = { payerId: string; entries: Entry[]; playing: boolean; readyAt: number; idleTurns: number };

function undecided(): BaldeError {
  return new BaldeError("service_unavailable", undefined, { retryAfterSeconds: 1 });
}

function fail(entry: Entry, error: unknown): void {
  entry.state = "done";
  entry.reject(error);
}

/** A payer may have accounts in several tenants: its line goes with the first that a step names. */
function tenantOf(line: Line): string | undefined {
  return line.entries.find(({ step }) => step.tenantId)?.step.tenantId;
}

function nextEntries(line: Line): Entry[] {
  const pages = Math.ceil(line.entries.length / WAITING_STEPS_PER_PAGE);
  let fresh = 0;
  let waiting = 0;
  return line.entries.filter((entry) => {
    if (entry.step.settles) return true;
    if (entry.state === "new") return fresh++ < MAX_NEW_STEPS_PER_PAYER;
    // The front goes first. While it is stuck, as on one slow key, each turn also tries another page behind it.
    const page = Math.floor(waiting++ / WAITING_STEPS_PER_PAGE);
    return page === 0 || page === line.idleTurns % pages;
  });
}

/** Plays entries and answers those that were decided. Returns the payers that another transaction held. */
async function play(entries: Entry[], waitForLock: boolean): Promise<Set<string>> {
  const held = new Set<string>();
  try {
    const steps = entries.map((entry) => entry.step);
    const results = await playTurn(steps, waitForLock);
    for (const entry of entries) {
      const result = results.get(entry.step);
      if (!results.has(entry.step)) held.add(entry.step.payerId);
      else if (result === WAIT) entry.state = "waiting";
      else {
        entry.state = "done";
        entry.resolve(result);
      }
    }
  } catch (error) {
    if (LOCK_CONFLICTS.includes((error as { code?: string }).code ?? "")) return held;
    if (isDatabaseOutage(error) || entries.length === 1) for (const entry of entries) fail(entry, error);
    // One bad step must not fail its neighbours.
    else for (const entry of entries) await play([entry], waitForLock);
  }
  return held;
}

/** Gathers the steps that arrive while a turn is being played into the next one. Tenants take turns, and so do their payers. */
class Scheduler {
  private readonly lines = new Map<string, Line>();
  private playing = false;
  private turnsWaitingForALock = 0;
  private poll: NodeJS.Timeout | undefined;

  submit<Result>(step: Step<Result>): Promise<Result> {
    const { payerId } = step;
    const line = this.lines.get(payerId) ?? { payerId, entries: [], playing: false, readyAt: 0, idleTurns: 0 };
    if (line.entries.length >= MAX_QUEUED_PER_PAYER && !step.settles) return Promise.reject(undecided());
    this.lines.set(payerId, line);
    const deadline = performance.now() + config().BALDE_PROVIDER_TIMEOUT_MS + PATIENCE_BEYOND_TIMEOUT_MS;
    return new Promise((resolve, reject) => {
      line.entries.push({ step, deadline, state: "new", resolve: resolve as Entry["resolve"], reject });
      line.readyAt = 0;
      this.wake();
    });
  }

  private wake(): void {
    if (this.playing) return;
    this.playing = true;
    clearTimeout(this.poll);
    setImmediate(async () => {
      while (await this.playReadyLines());
      this.playing = false;
      if (this.lines.size > 0) this.poll = setTimeout(() => this.wake(), POLL_MS / 2);
    });
  }

  private async playReadyLines(): Promise<boolean> {
    const now = performance.now();
    const chosen = new Map<Line, Entry[]>();
    let steps = 0;
    const ready = [...this.lines.values()].filter((line) => !line.playing && line.readyAt <= now);
    for (const line of interleave(ready, tenantOf, MAX_PAYERS_PER_TENANT)) {
      if (steps >= MAX_STEPS_PER_TURN) break;
      const entries = nextEntries(line);
      line.playing = true;
      chosen.set(line, entries);
      steps += entries.length;
    }
    if (chosen.size === 0) return false;
    const held = await play([...chosen.values()].flat(), false);
    for (const [line, entries] of chosen) {
      if (held.has(line.payerId) && this.turnsWaitingForALock < MAX_TURNS_WAITING_FOR_A_LOCK) this.playAside(line);
      else this.release(line, entries);
    }
    return true;
  }

  /** Queues for a payer that another instance holds, on a connection of its own, so that nobody else waits. */
  private async playAside(line: Line): Promise<void> {
    this.turnsWaitingForALock += 1;
    const entries = nextEntries(line);
    await play(entries, true);
    this.turnsWaitingForALock -= 1;
    this.release(line, entries);
    this.wake();
  }

  /** Sends a line to the back, to be played again at once if that can decide anything. */
  private release(line: Line, played: Entry[]): void {
    const now = performance.now();
    const decidedSome = played.some((entry) => entry.state === "done");
    for (const entry of line.entries) if (entry.state !== "done" && entry.deadline < now) fail(entry, undecided());
    line.entries = line.entries.filter((entry) => entry.state !== "done");
    const seen = new Set(played);
    const mayAdvance = line.entries.some((entry) => !seen.has(entry) && (entry.state === "new" || decidedSome));
    line.idleTurns = decidedSome ? 0 : line.idleTurns + 1;
    line.playing = false;
    line.readyAt = mayAdvance ? 0 : now + POLL_MS;
    this.lines.delete(line.payerId);
    if (line.entries.length > 0) this.lines.set(line.payerId, line);
  }
}

const scheduler = processWide("scheduler", () => new Scheduler());

/** Resolves once the step's effects are committed; `service_unavailable` if it cannot be decided in time. */
export function decide<Result>(step: Step<Result>): Promise<Result> {
  return scheduler().submit(step);
}
