import { refilled } from "@/lib/limits/bucket";
import type { Sql, Statement } from "@/lib/platform/database";
import { withGatewayConnection } from "@/lib/platform/gateway-pool";
import { BUCKET_COLUMNS, type StoredBucket } from "./buckets";
import { KEEP_CLOCK } from "./measure";
import { type Locked, type Step, Turn } from "./turn";

/** Up to here a round trip costs more than the reads, which are wasted if another instance holds one of the payers. */
const MAX_PAYERS_READ_WITH_THE_LOCK = 8;

const BEGIN = { name: "begin", text: "BEGIN" };

const lockStatement = (name: string, locking: string): Statement => ({
  name,
  text: `
    SELECT coalesce(json_agg(payer), '[]') AS payers, ${KEEP_CLOCK} AS now, epoch_ms(clock_timestamp()) AS "realNow"
    FROM (SELECT ${BUCKET_COLUMNS} FROM buckets WHERE id = ANY ($1::text[]) ${locking}) payer`,
});
const LOCK_FREE_PAYERS = lockStatement("lock-free-payers", "FOR NO KEY UPDATE SKIP LOCKED");
const LOCK_PAYER = lockStatement("lock-payer", "FOR NO KEY UPDATE");

type LockRow = Omit<Locked, "payers"> & { payers: StoredBucket[] };

async function beginAndLock(sql: Sql, payerIds: string[], waitForLock: boolean): Promise<Locked> {
  const [, rows] = await Promise.all([
    sql(BEGIN),
    sql<LockRow>(waitForLock ? LOCK_PAYER : LOCK_FREE_PAYERS, [payerIds]),
  ]);
  const { payers, now, realNow } = rows[0] as LockRow;
  for (const payer of payers) Object.assign(payer, refilled(payer, now));
  return { payers: new Map(payers.map((payer) => [payer.id, payer])), now, realNow };
}

async function readTurn(sql: Sql, steps: Step<unknown>[], waitForLock: boolean): Promise<Turn> {
  const whole = new Turn(sql, steps);
  const locking = beginAndLock(sql, whole.payerIds, waitForLock);
  const isSmall = whole.payerIds.length <= MAX_PAYERS_READ_WITH_THE_LOCK;
  const mayHoldAll = isSmall || (await locking).payers.size === whole.payerIds.length;
  if (mayHoldAll && (await whole.read(locking))) return whole;
  const { payers } = await locking;
  const turn = new Turn(
    sql,
    steps.filter((step) => payers.has(step.payerId)),
  );
  await turn.read(locking);
  return turn;
}

/** A step is absent when another transaction held its payer. */
export type TurnResults = Map<Step<unknown>, unknown>;

/** Plays steps in one transaction. Only a turn of a single payer may wait for its lock. */
export function playTurn(steps: Step<unknown>[], waitForLock: boolean): Promise<TurnResults> {
  const ordered = steps.toSorted((a, b) => Number(b.settles ?? false) - Number(a.settles ?? false));
  return withGatewayConnection(async (sql) => {
    const turn = await readTurn(sql, ordered, waitForLock);
    const results = await turn.play();
    return new Map(turn.steps.map((step, index) => [step, results[index]]));
  });
}
