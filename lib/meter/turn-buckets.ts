import { charged, INSTITUTION_TARIFF, PAYER_TARIFF, refilled } from "@/lib/limits/bucket";
import { INSTITUTION, lockBucket, type StoredBucket, writeBuckets } from "./buckets";
import type { Part, Turn } from "./turn";

/** Several times the pause after which a waiting request looks again. */
const YIELD_MS = 250;

/** The buckets of a turn's payers, and the institution's once a step needs it. */
export class TurnBuckets implements Part {
  static readonly part = "buckets";
  private readonly changed = new Set<StoredBucket>();
  private lockedInstitution: Promise<StoredBucket> | undefined;
  private institutionWanted = false;

  constructor(private readonly turn: Turn) {}

  /** The turn's own object: it changes as steps charge it. */
  payer(payerId: string): StoredBucket {
    const bucket = this.turn.locked.payers.get(payerId);
    if (!bucket) throw new Error("The turn does not hold this payer");
    return bucket;
  }

  /** The whole fleet shares this row, so a turn of refusals or cache hits never locks it. */
  institution(): Promise<StoredBucket> {
    this.lockedInstitution ??= lockBucket(this.turn.sql, INSTITUTION).then((bucket) =>
      Object.assign(bucket, refilled(bucket, this.turn.now)),
    );
    return this.lockedInstitution;
  }

  /** Saves a round trip for a step that is likely to need the institution's bucket. */
  needInstitution(): void {
    this.institutionWanted = true;
  }

  load(): Promise<void> | undefined {
    // A microtask later, so that the lock is asked for after the other parts' reads.
    if (!this.institutionWanted || this.lockedInstitution) return undefined;
    return Promise.resolve().then(async () => void (await this.institution()));
  }

  /** A negative cost returns tokens. */
  chargePayer(payerId: string, cost: number): void {
    if (cost === 0) return;
    const bucket = this.payer(payerId);
    this.changed.add(Object.assign(bucket, charged(bucket, cost, PAYER_TARIFF, this.turn.now)));
  }

  async chargeInstitution(cost: number, tripsInFlightChange = 0): Promise<void> {
    const bucket = await this.institution();
    bucket.tripsInFlight += tripsInFlightChange;
    this.changed.add(Object.assign(bucket, charged(bucket, cost, INSTITUTION_TARIFF, this.turn.now)));
  }

  /** A queue takes each place the moment that it is free, so a request waiting on another instance would never get one. */
  askQueueToYield(payerId: string): void {
    if (this.queueYields(payerId, YIELD_MS / 2)) return;
    this.changed.add(Object.assign(this.payer(payerId), { queueYieldsUntil: this.turn.realNow + YIELD_MS }));
  }

  queueYields(payerId: string, inMs = 0): boolean {
    return this.turn.realNow + inMs < (this.payer(payerId).queueYieldsUntil ?? 0);
  }

  write(): (Promise<unknown> | false)[] {
    return [this.changed.size > 0 && writeBuckets(this.turn.sql, [...this.changed])];
  }
}
