import {
  type Bucket,
  type BucketSize,
  charged,
  INSTITUTION_TARIFF,
  newPayerBucket,
  PAYER_TARIFF,
  refilled,
  resized,
} from "@/lib/limits/bucket";
import { readClock } from "@/lib/platform/clock";
import { keyedHash } from "@/lib/platform/crypto";
import { type Database, prisma, type Sql, sqlIn } from "@/lib/platform/database";

export const INSTITUTION = "institution";

export type StoredBucket = Bucket & { id: string; tripsInFlight: number; queueYieldsUntil: number | null };

export const BUCKET_COLUMNS = `id, capacity, refill_per_minute AS "refillPerMinute", tokens,
  epoch_ms(refill_from) AS "refillFrom", trips_in_flight AS "tripsInFlight",
  epoch_ms(queue_yields_until) AS "queueYieldsUntil"`;

const READ_BUCKET = { name: "read-bucket", text: `SELECT ${BUCKET_COLUMNS} FROM buckets WHERE id = $1` };
const LOCK_BUCKET = { name: "lock-bucket", text: `${READ_BUCKET.text} FOR NO KEY UPDATE` };

const WRITE_BUCKETS = {
  name: "write-buckets",
  text: `
    UPDATE buckets SET capacity = changed.capacity, refill_per_minute = changed."refillPerMinute",
      tokens = changed.tokens, refill_from = from_epoch_ms(changed."refillFrom"), trips_in_flight = changed."tripsInFlight",
      queue_yields_until = from_epoch_ms(changed."queueYieldsUntil")
    FROM json_to_recordset($1::json) AS changed
      (id text, capacity int, "refillPerMinute" int, tokens int, "refillFrom" float8, "tripsInFlight" int,
        "queueYieldsUntil" float8)
    WHERE buckets.id = changed.id AND buckets.id = ANY ($2::text[])`,
};

/** Takes a canonical CPF or CNPJ. */
export function payerIdOf(document: string): string {
  return keyedHash("payer", document);
}

/** Gives a document its bucket, full, unless it has one. Returns the payer's id. */
export async function ensurePayerBucket(database: Database, document: string): Promise<string> {
  const id = payerIdOf(document);
  const { capacity, refillPerMinute, tokens } = newPayerBucket(document.length === 11 ? "CPF" : "CNPJ");
  await database.bucket.createMany({ data: { id, capacity, refillPerMinute, tokens }, skipDuplicates: true });
  return id;
}

/** Lock order: payers' buckets, then the institution's, then anything else. */
export async function lockBucket(sql: Sql, id: string): Promise<StoredBucket> {
  const [bucket] = await sql<StoredBucket>(LOCK_BUCKET, [id]);
  if (!bucket) throw new Error("The bucket to lock does not exist");
  return bucket;
}

export function writeBuckets(sql: Sql, buckets: StoredBucket[]): Promise<unknown> {
  return sql(WRITE_BUCKETS, [JSON.stringify(buckets), buckets.map(({ id }) => id)]);
}

/** A payer's or the institution's bucket as it stands now. */
export async function readBucket(id: string, database: Database = prisma()): Promise<Bucket | null> {
  const [stored] = await sqlIn(database)<StoredBucket>(READ_BUCKET, [id]);
  return stored ? levelOf(refilled(stored, (await readClock(database)).getTime())) : null;
}

function levelOf({ capacity, refillPerMinute, tokens, refillFrom }: Bucket): Bucket {
  return { capacity, refillPerMinute, tokens, refillFrom };
}

export type BucketChange = { before: Bucket; after: Bucket };

async function changeBucket(
  database: Database,
  id: string,
  change: (bucket: Bucket, now: number) => Bucket,
): Promise<BucketChange> {
  const stored = await lockBucket(sqlIn(database), id);
  const now = (await readClock(database)).getTime();
  const before = levelOf(refilled(stored, now));
  const after = change(before, now);
  await writeBuckets(sqlIn(database), [{ ...stored, ...after }]);
  return { before, after };
}

/** `target` is a canonical document or "institution". Call it first in its transaction: it takes the bucket's lock. */
export async function resizeBucket(database: Database, target: string, size: BucketSize): Promise<BucketChange> {
  const id = target === INSTITUTION ? INSTITUTION : await ensurePayerBucket(database, target);
  const tariff = target === INSTITUTION ? INSTITUTION_TARIFF : PAYER_TARIFF;
  return changeBucket(database, id, (bucket, now) => resized(bucket, size, tariff, now));
}

/** Sets the institution's bucket to the central bank's own reading of it. */
export function syncInstitutionBucket(reading: BucketSize & { tokens: number }): Promise<BucketChange> {
  return prisma().$transaction((transaction) =>
    changeBucket(transaction, INSTITUTION, (bucket, now) => {
      const sized = resized(bucket, reading, INSTITUTION_TARIFF, now);
      return charged(sized, sized.tokens - reading.tokens, INSTITUTION_TARIFF, now);
    }),
  );
}
