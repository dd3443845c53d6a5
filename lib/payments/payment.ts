import { recordKey } from "@/lib/lookups/recorded-key";
import type { Asking } from "@/lib/lookups/records";
import type { TripReference } from "@/lib/lookups/turn-trips";
import type { KeyType, PixKey } from "@/lib/pix/key";
import { seal, unseal } from "@/lib/platform/crypto";
import type { Failure } from "@/lib/platform/errors";
import type { PaymentKind, PaymentStage, PaymentStatus } from "@/prisma/generated/enums";

export const WAIT_CAUSES = [
  "policy",
  "payerBucket",
  "pacing",
  "institutionBucket",
  "providerRateLimit",
  "providerRetry",
  "keyLookup",
  "transfer",
] as const;
export type WaitCause = (typeof WAIT_CAUSES)[number];

export const TIMELINE_STEPS = ["accepted", "waiting", "lookingUp", "resolved", "sent", "ended"] as const;

/** `detail` is the cause for waiting, the token's source for resolved, and the status for ended. */
export type TimelineEntry = { at: number; step: (typeof TIMELINE_STEPS)[number]; detail?: string };

/** Who paid the payment's one token: its own trip, the lookup that cached the answer, or the bucket just for it. */
export type TokenSource = "trip" | "lookup" | "fresh";

/** The dispatcher's working state. Times are real time. */
export type Progress = {
  expiresAt: number;
  noCache: boolean;
  /** When the 90 s for waits that are not the account's own run out. */
  patientUntil?: number;
  /** What was left of them when it last stopped waiting for such a cause. */
  patienceLeftMs?: number;
  failedTrips?: number;
  holdsProbe?: boolean;
  tripId?: string;
  awaitedTrip?: TripReference;
  token?: TokenSource;
  /** Rounds of asking that left a transfer without an answer. */
  unansweredRounds?: number;
  /** Where the next round of a payment in many parts starts. */
  nextPart?: number;
};

export type Transfer = {
  id: string;
  part: number;
  amountCents: number;
  endToEndId: string;
  providerEndToEndId: string | null;
  status: Exclude<PaymentStatus, "PARTIAL">;
  technical: boolean;
};

/** A row of `payments` with its transfers. Times are epoch milliseconds. */
export type Payment = {
  id: string;
  tenantId: string;
  accountId: string;
  payerId: string;
  externalId: string;
  requestHash: string;
  kind: PaymentKind;
  status: PaymentStatus;
  stage: PaymentStage;
  amountCents: number;
  completedCents: number;
  sealedRequest: string;
  sealedAnswer: string | null;
  keyType: KeyType;
  maskedKey: string;
  keyHash: string;
  endToEndId: string | null;
  error: Failure | null;
  waitingFor: WaitCause | null;
  tokensSpent: number;
  progress: Progress;
  timeline: TimelineEntry[];
  dueAt: number | null;
  createdAt: number;
  endedAt: number | null;
  transfers: Transfer[];
};

/** The personal data of a payment's request. */
export type Recipient = { key: PixKey; document?: string; name?: string; description?: string };

export function sealRecipient(recipient: Recipient): string {
  return seal("payment-request", recipient);
}

export function openRecipient({ sealedRequest }: Pick<Payment, "sealedRequest">): Recipient {
  return unseal("payment-request", sealedRequest);
}

export function askingOf({ tenantId, accountId, id }: Payment, key: PixKey): Asking {
  return { tenantId, accountId, origin: "PIX_OUT", paymentId: id, ...recordKey(key) };
}

/** Queued payments that wait for the same thing share a lane, so only the front of each lane needs a look. */
export function laneOf({ stage, accountId, waitingFor }: Payment): string | null {
  if (stage !== "QUEUED") return null;
  return waitingFor ? `${accountId} ${waitingFor}` : "";
}
