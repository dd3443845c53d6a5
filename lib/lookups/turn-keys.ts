import type { Part, Turn } from "@/lib/meter/turn";
import {
  type CacheEntry,
  type Denial,
  denialAfter,
  type KeyQuestion,
  readKeyMemories,
  servesPaymentsUntil,
} from "./key-memory";

const DROP_EVERYWHERE = {
  name: "drop-key-everywhere",
  text: "DELETE FROM cache_entries WHERE key_hash = ANY ($1::text[])",
};

// A join would be planned as a scan if the table was empty when it was last analysed.
const IN_SLOTS = "key_hash = ANY ($1::text[]) AND account_id || ' ' || key_hash = ANY ($2::text[])";

const DROP_ENTRIES = {
  name: "drop-cache-entries",
  text: `
    DELETE FROM cache_entries WHERE ${IN_SLOTS}`,
};

const STORE_ENTRIES = {
  name: "store-cache-entries",
  text: `
    INSERT INTO cache_entries (key_hash, account_id, sealed_answer, end_to_end_id, trip_at, expires_at, used, delete_at)
    SELECT "keyHash", "accountId", "sealedAnswer", "endToEndId", from_epoch_ms("tripAt"), from_epoch_ms("expiresAt"),
      used, from_epoch_ms("deleteAt")
    FROM json_to_recordset($1::json) AS entry ("keyHash" text, "accountId" text, "sealedAnswer" text, "endToEndId" text,
      "tripAt" float8, "expiresAt" float8, used boolean, "deleteAt" float8)
    ON CONFLICT (key_hash, account_id) DO UPDATE SET sealed_answer = excluded.sealed_answer,
      end_to_end_id = excluded.end_to_end_id, trip_at = excluded.trip_at, expires_at = excluded.expires_at,
      used = excluded.used, delete_at = excluded.delete_at`,
};

// An update, so that an entry which another payer's turn has just dropped stays dropped.
const MARK_USED = {
  name: "mark-cache-entries-used",
  text: `
    UPDATE cache_entries SET used = true, delete_at = expires_at WHERE ${IN_SLOTS}`,
};

// Another payer's turn may have recorded the same denial since this one read the table.
const STORE_DENIALS = {
  name: "store-denials",
  text: `
    INSERT INTO denials (key_hash, denied_at, expires_at)
    SELECT "keyHash", from_epoch_ms("deniedAt"), from_epoch_ms("expiresAt")
    FROM json_to_recordset($1::json) AS denial ("keyHash" text, "deniedAt" float8, "expiresAt" float8)
    ON CONFLICT (key_hash) DO UPDATE SET denied_at = excluded.denied_at,
      expires_at = CASE WHEN denials.expires_at > excluded.denied_at THEN denials.expires_at ELSE excluded.expires_at END`,
};

const FORGET_DENIALS = { name: "forget-denials", text: "DELETE FROM denials WHERE key_hash = ANY ($1::text[])" };

type Slot = KeyQuestion & { entry: CacheEntry | null; change?: "store" | "use" | "drop" };

const slotName = ({ accountId, keyHash }: KeyQuestion): string => `${accountId} ${keyHash}`;
const columnsOf = (slots: Slot[]): string[][] => [slots.map((slot) => slot.keyHash), slots.map(slotName)];

/** The cache entries and denial records of a turn's keys. */
export class TurnKeys implements Part {
  static readonly part = "keys";
  private wanted: Slot[] = [];
  private readonly slots = new Map<string, Slot>();
  private readonly denials = new Map<string, Denial | null>();
  private readonly changedDenials = new Set<string>();
  private readonly missing = new Set<string>();

  constructor(private readonly turn: Turn) {}

  need(question: KeyQuestion): void {
    if (this.slots.has(slotName(question))) return;
    const slot = { accountId: question.accountId, keyHash: question.keyHash, entry: null };
    this.slots.set(slotName(slot), slot);
    this.wanted.push(slot);
  }

  load(): Promise<void> | undefined {
    const slots = this.wanted;
    if (slots.length === 0) return undefined;
    this.wanted = [];
    return readKeyMemories(this.turn.sql, slots).then(({ memories }) => {
      for (const [index, slot] of slots.entries()) {
        slot.entry = memories[index]?.entry ?? null;
        this.denials.set(slot.keyHash, memories[index]?.denial ?? null);
      }
    });
  }

  private slot(question: KeyQuestion): Slot {
    const slot = this.slots.get(slotName(question));
    if (!slot) throw new Error("The turn has not read this key");
    return slot;
  }

  entry(question: KeyQuestion): CacheEntry | null {
    return this.slot(question).entry;
  }

  denial(keyHash: string): Denial | null {
    return this.denials.get(keyHash) ?? null;
  }

  /** The directory found the key: that also forgets its denials. */
  store(question: KeyQuestion, entry: CacheEntry): void {
    Object.assign(this.slot(question), { entry, change: "store" });
    if (!this.denial(question.keyHash)) return;
    this.denials.set(question.keyHash, null);
    this.changedDenials.add(question.keyHash);
  }

  markUsed(question: KeyQuestion): void {
    const slot = this.slot(question);
    if (!slot.entry) return;
    slot.entry = { ...slot.entry, used: true };
    slot.change ??= "use";
  }

  drop(question: KeyQuestion): void {
    Object.assign(this.slot(question), { entry: null, change: "drop" });
  }

  /** The directory has no such key: the whole fleet remembers, and no account keeps it cached. */
  deny(keyHash: string): void {
    this.denials.set(keyHash, denialAfter(this.denial(keyHash), this.turn.now));
    this.changedDenials.add(keyHash);
    this.missing.add(keyHash);
    for (const slot of this.slots.values()) {
      if (slot.keyHash === keyHash) Object.assign(slot, { entry: null, change: undefined });
    }
  }

  write(): (Promise<unknown> | false)[] {
    const { sql } = this.turn;
    const changed = (change: Slot["change"]): Slot[] =>
      [...this.slots.values()].filter((slot) => slot.change === change);
    const [dropped, used] = [changed("drop"), changed("use")];
    const stored = changed("store").flatMap(({ accountId, keyHash, entry }) =>
      entry ? { accountId, keyHash, ...entry, deleteAt: servesPaymentsUntil(entry) } : [],
    );
    const denied = [...this.changedDenials].flatMap((keyHash) => {
      const denial = this.denial(keyHash);
      return denial ? { keyHash, ...denial } : [];
    });
    const forgotten = [...this.changedDenials].filter((keyHash) => !this.denial(keyHash));
    return [
      this.missing.size > 0 && sql(DROP_EVERYWHERE, [[...this.missing]]),
      dropped.length > 0 && sql(DROP_ENTRIES, columnsOf(dropped)),
      used.length > 0 && sql(MARK_USED, columnsOf(used)),
      stored.length > 0 && sql(STORE_ENTRIES, [JSON.stringify(stored)]),
      denied.length > 0 && sql(STORE_DENIALS, [JSON.stringify(denied)]),
      forgotten.length > 0 && sql(FORGET_DENIALS, [forgotten]),
    ];
  }
}
