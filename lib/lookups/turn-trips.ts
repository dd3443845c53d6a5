import type { Part, Turn } from "@/lib/meter/turn";
import { TurnAccounts } from "@/lib/meter/turn-accounts";
import { TurnBuckets } from "@/lib/meter/turn-buckets";
import type { TripFailure } from "@/prisma/generated/enums";
import type { KeyQuestion } from "./key-memory";
import type { Asking, LookupRow } from "./records";
import { TurnJournal } from "./turn-journal";

/** A trip that is recorded and has no outcome yet. `orphanAt` is real time. */
export type PendingTrip = Asking & { id: string; payerId: string; at: number; orphanAt: number };

export type TripReference = Pick<PendingTrip, "id" | "keyHash" | "at">;

const READ_TRIPS = {
  name: "read-pending-trips",
  text: `
    SELECT id, tenant_id AS "tenantId", account_id AS "accountId", payer_id AS "payerId", epoch_ms(at) AS at, origin,
      key_type AS "keyType", masked_key AS "maskedKey", key_hash AS "keyHash", range_hash AS "rangeHash",
      payment_id AS "paymentId", epoch_ms(orphan_at) AS "orphanAt"
    FROM pending_trips WHERE payer_id = ANY ($1::text[])`,
};

const READ_FAILURES = {
  name: "read-trip-failures",
  text: `
    SELECT asked.id, (
      SELECT failure FROM lookups
      WHERE key_hash = asked.key_hash AND at >= from_epoch_ms(asked.at) AND id || '' = asked.id LIMIT 1) AS failure
    FROM unnest($1::text[], $2::text[], $3::float8[]) AS asked (id, key_hash, at)`,
};

const WRITE_TRIPS = {
  name: "write-pending-trips",
  text: `
    WITH ended AS (DELETE FROM pending_trips WHERE id = ANY ($2::text[]))
    INSERT INTO pending_trips (id, tenant_id, account_id, payer_id, at, origin, key_type, masked_key, key_hash,
      range_hash, payment_id, orphan_at)
    SELECT id, "tenantId", "accountId", "payerId", from_epoch_ms(at), origin, "keyType", "maskedKey", "keyHash",
      "rangeHash", "paymentId", from_epoch_ms("orphanAt")
    FROM json_to_recordset($1::json) AS trip (id text, "tenantId" text, "accountId" text, "payerId" text, at float8,
      origin lookup_origin, "keyType" key_type, "maskedKey" text, "keyHash" text, "rangeHash" text, "paymentId" text,
      "orphanAt" float8)`,
};

/** The trips in flight of a turn's payers. Any turn that reads them ends those that a crash has orphaned. */
export class TurnTrips implements Part {
  static readonly part = "trips";
  private loaded = false;
  private readonly byPayer = new Map<string, Map<string, PendingTrip>>();
  private readonly answered = new Set<string>();
  private awaited: TripReference[] = [];
  private readonly failures = new Map<string, TripFailure | null>();
  private readonly orphans: PendingTrip[] = [];
  private readonly started: PendingTrip[] = [];
  private readonly ended: string[] = [];

  constructor(private readonly turn: Turn) {}

  /** A step of this turn brings the trip's answer, so however late that is, it is no orphan. */
  expectAnswer(tripId: string): void {
    this.answered.add(tripId);
  }

  needFailure(trip: TripReference): void {
    this.awaited.push(trip);
  }

  load(): Promise<void> | undefined {
    if (this.loaded && this.awaited.length === 0) return undefined;
    const loads = [!this.loaded && this.loadTrips(), this.awaited.length > 0 && this.loadFailures(this.awaited)];
    this.loaded = true;
    this.awaited = [];
    return Promise.all(loads).then(() => {});
  }

  private async loadTrips(): Promise<void> {
    for (const trip of await this.turn.sql<PendingTrip>(READ_TRIPS, [this.turn.payerIds])) {
      this.of(trip.payerId).set(trip.id, trip);
      if (trip.orphanAt > this.turn.realNow || this.answered.has(trip.id)) continue;
      this.orphans.push(trip);
      this.turn.use(TurnAccounts).need(trip.accountId);
    }
  }

  private async loadFailures(trips: TripReference[]): Promise<void> {
    const columns = [trips.map(({ id }) => id), trips.map(({ keyHash }) => keyHash), trips.map(({ at }) => at)];
    const rows = await this.turn.sql<{ id: string; failure: TripFailure | null }>(READ_FAILURES, columns);
    for (const { id, failure } of rows) this.failures.set(id, failure);
  }

  async open(): Promise<void> {
    for (const orphan of this.orphans)
      await this.end(orphan, { outcome: "ERROR", failure: "ORPHANED", tripMs: null }, 0);
  }

  /** A payer's trips in flight, by id. */
  of(payerId: string): Map<string, PendingTrip> {
    let trips = this.byPayer.get(payerId);
    if (!trips) {
      trips = new Map();
      this.byPayer.set(payerId, trips);
    }
    return trips;
  }

  forKey(payerId: string, { accountId, keyHash }: KeyQuestion): PendingTrip | undefined {
    for (const trip of this.of(payerId).values()) {
      if (trip.keyHash === keyHash && trip.accountId === accountId) return trip;
    }
    return undefined;
  }

  /** Those who waited for such a trip share its answer. A block or a rate limit they meet again at the gate. */
  failedTechnically(trip: TripReference | undefined): boolean {
    const failure = trip && this.failures.get(trip.id);
    return failure === "TECHNICAL" || failure === "ORPHANED";
  }

  async start(trip: PendingTrip): Promise<void> {
    this.of(trip.payerId).set(trip.id, trip);
    this.started.push(trip);
    await this.turn.use(TurnBuckets).chargeInstitution(0, 1);
  }

  async end(
    trip: PendingTrip,
    result: Pick<LookupRow, "outcome" | "failure" | "tripMs">,
    institutionCost: number,
  ): Promise<void> {
    this.of(trip.payerId).delete(trip.id);
    this.ended.push(trip.id);
    this.failures.set(trip.id, result.failure);
    this.turn.use(TurnJournal).recordLookup(trip, { id: trip.id, ...result });
    await this.turn.use(TurnBuckets).chargeInstitution(institutionCost, -1);
  }

  write(): (Promise<unknown> | false)[] {
    const changed = this.started.length + this.ended.length > 0;
    return [changed && this.turn.sql(WRITE_TRIPS, [JSON.stringify(this.started), this.ended])];
  }
}
