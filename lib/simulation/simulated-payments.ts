import { PAYER_TARIFF } from "@/lib/limits/bucket";
import type { CacheEntry } from "@/lib/lookups/key-memory";
import type { Asking } from "@/lib/lookups/records";
import { appendToLedger, type Balance, balanceAfter, type LedgerRow, NO_BALANCE } from "@/lib/payments/ledger";
import { type Payment, sealRecipient, type TimelineEntry, type TokenSource } from "@/lib/payments/payment";
import { writePayments, writeTransfers } from "@/lib/payments/store";
import type { PixKey } from "@/lib/pix/key";
import type { Sql } from "@/lib/platform/database";
import { type ErrorCode, failure } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";

/** What is left once the simulated payments are made, for whoever tries the account next. */
const SPARE_CENTS = 500_000_00;

export type EndedPayment = {
  id: string;
  asking: Asking;
  key: PixKey;
  amountCents: number;
  createdAt: number;
  resolvedAt: number;
  endedAt: number;
  token: TokenSource;
  /** The directory's answer, if the key was found. */
  entry?: Pick<CacheEntry, "sealedAnswer" | "endToEndId">;
  errorCode?: ErrorCode;
};

/** Payer tokens beyond the trip's; negative when one comes back. */
export function tokensSpentBy({ token, entry, errorCode }: EndedPayment): number {
  if (!entry) return 0;
  return (token === "fresh" ? 1 : 0) + (errorCode ? PAYER_TARIFF.missCost - 1 : -1);
}

function timelineOf({ createdAt, resolvedAt, endedAt, token, errorCode }: EndedPayment): TimelineEntry[] {
  const steps: (TimelineEntry | false)[] = [
    { at: createdAt, step: "accepted" },
    token === "trip" && { at: createdAt, step: "lookingUp" },
    !errorCode && { at: resolvedAt, step: "resolved", detail: token },
    !errorCode && { at: resolvedAt, step: "sent" },
    { at: endedAt, step: "ended", detail: errorCode ? "FAILED" : "COMPLETED" },
  ];
  return steps.filter((step) => step !== false);
}

function toPayment(ended: EndedPayment, number: number, payerId: string): Payment {
  const { id, asking, key, amountCents, createdAt, endedAt, token, errorCode } = ended;
  const sent = errorCode ? undefined : ended.entry;
  const transfer = { part: 0, amountCents, providerEndToEndId: null, status: "COMPLETED", technical: false } as const;
  return {
    ...{ id, payerId, amountCents, createdAt, endedAt },
    tenantId: asking.tenantId,
    accountId: asking.accountId,
    externalId: `pedido-${100_001 + number}`,
    // No real request has this hash, so one that reuses the externalId is a conflict.
    requestHash: "simulated",
    kind: "SYNC",
    status: sent ? "COMPLETED" : "FAILED",
    stage: "ENDED",
    completedCents: sent ? amountCents : 0,
    sealedRequest: sealRecipient({ key }),
    sealedAnswer: sent?.sealedAnswer ?? null,
    keyType: key.type,
    maskedKey: asking.maskedKey,
    keyHash: asking.keyHash,
    endToEndId: sent?.endToEndId ?? null,
    error: errorCode ? failure(errorCode) : null,
    waitingFor: null,
    tokensSpent: tokensSpentBy(ended),
    progress: { expiresAt: endedAt, noCache: false, token: ended.entry && token },
    timeline: timelineOf(ended),
    dueAt: null,
    transfers: sent ? [{ ...transfer, id: newId("trf"), endToEndId: sent.endToEndId }] : [],
  };
}

function ledgerOf(accountId: string, payments: EndedPayment[], openedAt: number): LedgerRow[] {
  let balance: Balance = NO_BALANCE;
  const post = (kind: LedgerRow["kind"], amountCents: number, at: number, reference: string): LedgerRow => {
    balance = balanceAfter(balance, kind, amountCents);
    return { accountId, at, kind, amountCents, reference, ...balance };
  };
  const neededCents = payments.reduce((sum, { amountCents }) => sum + amountCents, 0);
  return [
    post("CREDIT", (Math.ceil(neededCents / SPARE_CENTS) + 1) * SPARE_CENTS, openedAt, "saldo-inicial"),
    ...payments.flatMap(({ id, amountCents, createdAt, endedAt, errorCode }) => [
      post("RESERVE", amountCents, createdAt, id),
      post(errorCode ? "RELEASE" : "DEBIT", amountCents, endedAt, id),
    ]),
  ];
}

/** Writes one account's payments, which follow one another, with their transfers and a ledger that covers them. */
export async function writeEndedPayments(
  sql: Sql,
  account: { id: string; payerId: string; openedAt: number },
  ended: EndedPayment[],
): Promise<void> {
  const payments = ended.map((one, number) => toPayment(one, number, account.payerId));
  await writePayments(sql, payments);
  await writeTransfers(
    sql,
    payments.flatMap(({ id, transfers }) => transfers.map((transfer) => ({ ...transfer, paymentId: id }))),
  );
  await appendToLedger(sql, ledgerOf(account.id, ended, account.openedAt));
}
