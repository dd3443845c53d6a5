import type pg from "pg";
import { type Sql, sqlOn } from "@/lib/platform/database";
import { gatewayPool } from "@/lib/platform/gateway-pool";
import { BUCKET_COLUMNS, type StoredBucket } from "./buckets";

/** A step's answer when it cannot be decided until a trip in flight ends. It must have changed nothing. */
export const WAIT: unique symbol = Symbol.for("balde.wait");

/**
 * One decision about one payer. A turn locks the payers of many steps, reads what they need at once, runs them one
 * after another in memory, and writes the result at once. A step may be run again, so it acts only through its turn.
 */
export type Step<Result> = {
  payerId: string;
  /** Steps that end a trip go before those that may be waiting for it. */
  settles?: boolean;
  /** Tells the turn's parts what to read. */
  prepare: (turn: Turn) => void;
  run: (turn: Turn) => Result | typeof WAIT | Promise<Result | typeof WAIT>;
};

/** A turn's copy of one kind of state. */
export type Part = {
  /** Reads what has been asked for since the last call; undefined when there is nothing to read. */
  load?: () => Promise<void> | undefined;
  /** Runs before the steps. */
  open?: () => Promise<void>;
  /** Runs after the steps. */
  finish?: () => Promise<void>;
  /** Sends its changes without waiting: the commit follows at once. */
  write?: () => (Promise<unknown> | false)[];
};

// Looked up by name, since each of Next's bundles has its own copy of a class.
type PartType<P extends Part> = { readonly part: string; new (turn: Turn): P };

const BEGIN = { name: "begin", text: "BEGIN" };
const COMMIT = { name: "commit", text: "COMMIT" };

export class Turn {
  private readonly parts = new Map<string, Part>();
  private readonly committed: (() => void)[] = [];

  constructor(
    readonly sql: Sql,
    /** The fleet's clock, read once the locks are held. Epoch milliseconds. */
    readonly now: number,
    /** The database's real time, for time-outs and retries. */
    readonly realNow: number,
    readonly lockedPayers: Map<string, StoredBucket>,
  ) {}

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

  async play(steps: Step<unknown>[]): Promise<unknown[]> {
    for (const step of steps) step.prepare(this);
    for (;;) {
      const loads = [...this.parts.values()].flatMap((part) => part.load?.() ?? []);
      if (loads.length === 0) break;
      await Promise.all(loads);
    }
    for (const part of this.parts.values()) await part.open?.();
    const results: unknown[] = [];
    for (const step of steps) results.push(await step.run(this));
    for (const part of this.parts.values()) await part.finish?.();
    await Promise.all([...[...this.parts.values()].flatMap((part) => part.write?.() ?? []), this.sql(COMMIT)]);
    for (const action of this.committed) queueMicrotask(action);
    return results;
  }
}

const lockPayers = (name: string, locking: string): { name: string; text: string } => ({
  name,
  text: `
    SELECT coalesce(json_agg(payer), '[]') AS payers, epoch_ms(balde_now()) AS now,
      epoch_ms(clock_timestamp()) AS "realNow"
    FROM (SELECT ${BUCKET_COLUMNS} FROM buckets WHERE id = ANY ($1::text[]) ${locking}) payer`,
});
const LOCK_FREE_PAYERS = lockPayers("lock-free-payers", "FOR NO KEY UPDATE SKIP LOCKED");
const LOCK_PAYER = lockPayers("lock-payer", "FOR NO KEY UPDATE");

type Locked = { payers: StoredBucket[]; now: number; realNow: number };

/** Statements sent in the same tick leave in one system call. */
function gatheringSqlOn(client: pg.PoolClient): Sql {
  const { stream } = (client as unknown as pg.Client).connection;
  const send = sqlOn(client);
  return (statement, values) => {
    stream.cork();
    process.nextTick(() => stream.uncork());
    return send(statement, values);
  };
}

async function playOn(client: pg.PoolClient, steps: Step<unknown>[], waitForLock: boolean): Promise<TurnResults> {
  const sql = gatheringSqlOn(client);
  const payerIds = [...new Set(steps.map((step) => step.payerId))];
  const [, rows] = await Promise.all([
    sql(BEGIN),
    sql<Locked>(waitForLock ? LOCK_PAYER : LOCK_FREE_PAYERS, [payerIds]),
  ]);
  const { payers, now, realNow } = rows[0] as Locked;
  const turn = new Turn(sql, now, realNow, new Map(payers.map((payer) => [payer.id, payer])));
  const played = steps
    .filter((step) => turn.lockedPayers.has(step.payerId))
    .sort((a, b) => Number(b.settles ?? false) - Number(a.settles ?? false));
  const results = await turn.play(played);
  return new Map(played.map((step, index) => [step, results[index]]));
}

/** A step is absent when another transaction held its payer. */
export type TurnResults = Map<Step<unknown>, unknown>;

/** Plays steps in one transaction. Only a turn of a single payer may wait for its lock. */
export async function playTurn(steps: Step<unknown>[], waitForLock: boolean): Promise<TurnResults> {
  const client = await gatewayPool().connect();
  try {
    const results = await playOn(client, steps, waitForLock);
    client.release();
    return results;
  } catch (error) {
    // Closing the connection rolls back, and drops whatever statements of the turn are still on their way.
    client.release(true);
    throw error;
  }
}
