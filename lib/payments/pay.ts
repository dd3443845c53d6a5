import { once } from "node:events";
import { requireAccount } from "@/lib/auth/access";
import type { Actor, ReachedAccount } from "@/lib/auth/actor";
import { recordKey } from "@/lib/lookups/recorded-key";
import { parseKey } from "@/lib/pix/key";
import { config } from "@/lib/platform/config";
import { keyedHash } from "@/lib/platform/crypto";
import { BaldeError, invalidField } from "@/lib/platform/errors";
import { type Acceptance, type Application, acceptance } from "./accept";
import { decidePayments } from "./dispatcher";
import { endings } from "./end";
import { MAX_PARTS, PART_CENTS } from "./parts";
import { type Payment, sealRecipient } from "./payment";
import { findPayment } from "./read";
import { expirySecondsOf, type PaymentRequest } from "./request";

/** Another instance may be the one to end the payment. */
const POLL_MS = 250;

function applicationOf(account: ReachedAccount, request: PaymentRequest): Application {
  const { channel, externalId, amountCents, document, name, description, noCache = false } = request;
  const key = parseKey(request.key, request.keyType);
  if (!key.type) {
    const field = channel === "CASH_OUT" ? "details.key" : "key";
    throw new BaldeError("invalid_pix_key", `${field}: ${key.problem}`, { field });
  }
  if (channel === "BIGPIX" && amountCents > MAX_PARTS * PART_CENTS) {
    throw invalidField("amount", `a BigPix has at most ${MAX_PARTS} parts of ${PART_CENTS / 100} reais`);
  }
  const expirySeconds = expirySecondsOf(request);
  // Of canonical values, so that another spelling of the same request is the same request.
  const meaning = [channel, key.key, amountCents, document, name, description, noCache, expirySeconds];
  return {
    asking: {
      ...recordKey(key),
      tenantId: account.tenantId,
      accountId: account.id,
      origin: "PIX_OUT",
      paymentId: null,
    },
    payerId: account.payerId,
    externalId,
    requestHash: keyedHash("payment-request", JSON.stringify(meaning)),
    kind: channel === "CASH_OUT" ? account.acceptance : channel,
    amountCents,
    sealedRequest: sealRecipient({ key, document, name, description }),
    hasDocument: document !== undefined,
    noCache,
    expirySeconds,
  };
}

/** The payment once it has ended, or as it stands after the provider time-out. */
async function outcomeOf(accepted: Payment): Promise<Payment> {
  const timeoutMs = config().BALDE_PROVIDER_TIMEOUT_MS;
  const deadline = performance.now() + timeoutMs;
  let payment = accepted;
  // A trip that is timing out at this very moment has its verdict within the orphan's grace.
  const isWorthWaiting = (): boolean => performance.now() < deadline + (payment.stage === "RESOLVING" ? 3000 : 0);
  while (payment.status === "PENDING" && isWorthWaiting()) {
    const known = payment;
    payment = await once(endings(), known.id, { signal: AbortSignal.timeout(POLL_MS) }).then(
      ([ended]) => ended as Payment,
      // The payment exists whether or not it can be read now, and an error would say that it does not.
      () => findPayment(known.accountId, known.id).catch(() => known),
    );
  }
  return payment;
}

/** The one way in for every payment route. A synchronous payment is waited for. */
export async function pay(actor: Actor, accountId: string, request: PaymentRequest): Promise<Acceptance> {
  const account = await requireAccount(actor, accountId, "write");
  const accepted = await decidePayments(acceptance(applicationOf(account, request)));
  if ("failure" in accepted || accepted.payment.kind !== "SYNC") return accepted;
  return { ...accepted, payment: await outcomeOf(accepted.payment) };
}
