import type { KeyType } from "@/lib/pix/key";

/** The two questions that the gateway asks of any provider, and every answer that they can get. */

export type Json = string | number | boolean | null | Json[] | { [field: string]: Json };

export interface LookupQuestion {
  /** Canonical. */
  key: string;
  keyType: KeyType;
  accountId: string;
  payerDocument: string;
  endToEndId: string;
}

export interface FoundAnswer {
  outcome: "FOUND";
  owner: {
    type: "NATURAL_PERSON" | "LEGAL_PERSON";
    name: string;
    tradeName?: string;
    /** A CPF or CNPJ without punctuation. A provider may hide digits of a CPF as `*`: compare with `isOwnedBy`. */
    document: string;
  };
  bank: { ispb: string; name: string };
  /** Opaque to the gateway, and handed back in the transfer. May hold account numbers: never show it. */
  recipient: Json;
  /** How long the answer may be cached. Absent: the provider sets no bound. */
  maxAgeSeconds?: number;
  /** Set by a provider that makes its own; it replaces the question's. */
  endToEndId?: string;
}

export type LookupAnswer =
  | FoundAnswer
  | { outcome: "NOT_FOUND" }
  | { outcome: "REJECTED" }
  | { outcome: "BLOCKED" }
  | { outcome: "RATE_LIMITED"; retryAfterSeconds?: number }
  | { outcome: "ERROR" };

/** Whether the key's owner has this canonical document, as far as the provider lets it be seen. */
export function isOwnedBy({ owner }: Pick<FoundAnswer, "owner">, document: string): boolean {
  return (
    owner.document.length === document.length &&
    [...owner.document].every((character, index) => character === "*" || character === document[index])
  );
}

export interface TransferOrder {
  endToEndId: string;
  amountCents: number;
  accountId: string;
  payerDocument: string;
  key: string;
  recipient: Json;
  description?: string;
}

export type TransferAnswer =
  | { status: "COMPLETED"; endToEndId?: string }
  | { status: "PENDING"; endToEndId?: string }
  | { status: "FAILED"; reason?: string; technical?: boolean; endToEndId?: string }
  /** The money may or may not have moved: ask again with the same id. */
  | { status: "UNKNOWN"; endToEndId?: undefined };

/** What the gateway calls. Neither method throws, and both answer within the provider time-out. */
export interface Provider {
  lookUp(question: LookupQuestion): Promise<LookupAnswer>;
  /** The same id again moves nothing and tells the current status. */
  transfer(id: string, order: TransferOrder): Promise<TransferAnswer>;
}

/** An adapter for key lookups. It throws for any technical failure, and never sends one question twice. */
export interface Directory {
  lookUp(question: LookupQuestion, signal: AbortSignal): Promise<LookupAnswer>;
  /** Proves the connection and the credentials without looking a key up, and says what it saw. */
  probe?(signal: AbortSignal): Promise<string>;
}

/** An adapter that moves money. It throws whenever it cannot tell what became of the transfer. */
export interface Settlement {
  transfer(id: string, order: TransferOrder, signal: AbortSignal): Promise<TransferAnswer>;
  /** Proves the connection and the credentials without moving money, and says what it saw. */
  probe?(signal: AbortSignal): Promise<string>;
}

/** A failure that an adapter describes itself. Its message holds no personal data, so it may be logged. */
export class ProviderError extends Error {
  override name = "ProviderError";
}
