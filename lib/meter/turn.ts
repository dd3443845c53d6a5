import type { Sql } from "@/lib/platform/database";
import type { StoredBucket } from "./buckets";

/** A step's answer when it cannot be decided until a trip in flight ends. It must have recorded nothing. */
export const WAIT: unique symbol = Symbol.for("balde.wait");

/**
 * One decision about one payer. A turn locks the payers of many steps, reads what they need at once, runs them one
 * after another in memory, and writes the result at once. A step may be run again, so it acts only through its turn.
 */
export type Step<Result> = {
  payerId: string;
  /** Tenants take turns. Background steps that don't know theirs take them as one. */
  tenantId?: string;
  /** Steps that end a trip go before those that may be waiting for it. */
  settles?: boolean;
  /** Tells the turn's parts what to read. */
  prepare: (turn: Turn) => void;
  run: (turn: Turn) => Result | typeof WAIT | Promise<Result | typeof WAIT>;
};

/** A turn's copy of one kind of state. */
export type Part = {
  /**
   * Reads what has been asked for since the last call; undefined when there is nothing to read. The first read may
   * leave with the lock, so the turn's clocks and buckets are known only once it is answered.
   */
  load?: () => Promise<void> | undefined;
  /** Runs before the steps. */
  open?: () => Promise<void>;
  /** Runs after the steps. */
  finish?: () => Promise<void>;
  /** Sends its changes, or throws, before it returns: the commit follows at once. */
  write?: () => (Promise<unknown> | false)[];
};

// Looked up by name, since each of Next's bundles has its own copy of a class.
type PartType<P extends Part> = { readonly part: string; new (turn: Turn): P };

/** The payers that a transaction holds, and the clocks once it did. Epoch milliseconds. */
export type Locked = {
  payers: Map<string, StoredBucket>;
  /** The fleet's clock. */
  now: number;
  /** The database's real time, for time-outs and retries. */
  realNow: number;
};

const COMMIT = { name: "commit", text: "COMMIT" };

export class Turn {
  readonly payerIds: string[];
  sql: Sql;
  private lockedOnceKnown: Locked | undefined;
  private readonly parts = new Map<string, Part>();
  private readonly committed: (() => void)[] = [];

  constructor(
    private readonly transaction: Sql,
    readonly steps: Step<unknown>[],
  ) {
    this.sql = transaction;
    this.payerIds = [...new Set(steps.map((step) => step.payerId))];
    for (const step of steps) step.prepare(this);
  }

  get locked(): Locked {
    if (!this.lockedOnceKnown) throw new Error("The turn's lock has not been answered");
    return this.lockedOnceKnown;
  }

  get now(): number {
    return this.locked.now;
  }

  get realNow(): number {
    return this.locked.realNow;
  }

  use<P extends Part>(type: PartType<P>): P {
    let part = this.parts.get(type.part);
    if (!part) {
      part = new type(this);
      this.parts.set(type.part, part);
    }
    return part as P;
  }

  /** For calls to the provider and anything else that must follow a durable record. */
  afterCommit(action: () => void): void {
    this.committed.push(action);
  }

  private loadParts(): Promise<void>[] {
    return [...this.parts.values()].flatMap((part) => part.load?.() ?? []);
  }

  /** Reads what the steps need, without waiting for the lock's answer. False, and of no more use, if it missed a payer. */
  async read(locking: Promise<Locked>): Promise<boolean> {
    const holdingAll = locking.then((locked) => {
      if (this.payerIds.some((id) => !locked.payers.has(id))) throw new MissedPayer();
      this.lockedOnceKnown = locked;
      this.sql = this.transaction;
    });
    // No part may see rows that were read without their payer's lock.
    this.sql = async (statement, values) =>
      (await Promise.all([this.transaction<never>(statement, values), holdingAll]))[0];
    try {
      await Promise.all([holdingAll, ...this.loadParts()]);
    } catch (error) {
      if (error instanceof MissedPayer) return false;
      throw error;
    }
    for (let loads = this.loadParts(); loads.length > 0; loads = this.loadParts()) await Promise.all(loads);
    return true;
  }

  /** Runs the steps and commits. */
  async play(): Promise<unknown[]> {
    for (const part of this.parts.values()) await part.open?.();
    const results: unknown[] = [];
    for (const step of this.steps) results.push(await step.run(this));
    for (const part of this.parts.values()) await part.finish?.();
    await Promise.all([...[...this.parts.values()].flatMap((part) => part.write?.() ?? []), this.sql(COMMIT)]);
    for (const action of this.committed) queueMicrotask(action);
    return results;
  }
}

class MissedPayer extends Error {}
