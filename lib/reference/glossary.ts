import { SANDBOX_KEYS } from "@/lib/providers/sandbox/catalogue";
import type { Given } from "./example";

type Term = [description: string | null, example?: string | number | boolean];

const HEX = "01a2b3c4d5e600009f8e7d6c5b4a3921";

/** What a field means wherever it appears, and a typical value. A schema's own `.meta()` comes first. */
export const GLOSSARY: Record<string, Term> = {
  id: [null, HEX],
  accountId: ["The account's id.", `acc_${HEX}`],
  tenantId: ["The tenant's id.", `ten_${HEX}`],
  transactionId: ["The payment's id.", `pay_${HEX}`],
  webhookId: ["The endpoint's id.", `wh_${HEX}`],
  endpointId: ["The endpoint's id.", `wh_${HEX}`],
  eventId: ["The event's id, which is also its webhook-id header.", `evt_${HEX}`],
  keyId: ["The API key's id.", `key_${HEX}`],
  userId: ["The user's id.", `usr_${HEX}`],
  operatorId: ["The operator's id.", `usr_${HEX}`],
  tokenId: ["The token's id.", `tok_${HEX}`],
  reviewId: ["The review request's id.", `rev_${HEX}`],
  noticeId: ["The notice's id.", `enf_${HEX}`],
  signalId: ["The signal's id.", `sig_${HEX}`],
  invitationId: ["The invitation's id."],
  targetId: ["The id of what was acted on.", `acc_${HEX}`],
  nextCursor: ["Send it as `cursor` to get the next page. Null on the last."],

  name: [null, "Loja Aurora"],
  tenantName: [null, "Aurora Pagamentos"],
  accountName: [null, "Loja Aurora"],
  email: [null, "ana@example.com"],
  password: [null, "choose a long passphrase"],
  operator: ["The operator's name.", "bootstrap"],
  reason: [null, "Agreed in ticket 4821"],
  reply: ["The operator's answer, shown to the integrator.", "Let us talk about your volume on Monday."],
  note: [null, "A payroll that we knew of."],
  hint: ["The secret's last characters.", "3921"],
  url: [null, "https://example.com/webhooks"],
  readOnly: ["A read-only key may look keys up, but not pay or change anything."],
  acceptance: ["Whether `/api/pix/cash-out` waits for the payment's end (SYNC) or answers at once (ASYNC)."],

  document: ["A CPF or CNPJ.", "11222333000181"],
  pixKey: ["A CPF, CNPJ, phone, e-mail or random key, in any usual spelling.", SANDBOX_KEYS.found],
  key: ["A Pix key, in any usual spelling.", SANDBOX_KEYS.found],
  keyType: [null, "EMAIL"],
  maskedKey: ["Enough to recognise the key. The key itself is never shown again.", "m***@sandbox.example"],
  ownerName: ["Show it to the payer before paying.", "Maria Almeida Duarte"],
  ownerTradeName: ["A company's trade name, if it has one."],
  bankName: ["The institution that holds the key.", "Banco Exemplo S.A."],
  bankIspb: ["Its code at the central bank.", "99990001"],
  cached: ["True if the account's cache answered, which counts for nothing and costs no token."],
  noCache: ["Asks the directory even if the key is cached."],
  origin: ["EXPLICIT: the lookup route. PIX_OUT: a payment resolving its key."],
  outcome: ["MALFORMED was never sent to the directory. ERROR is a failure or a limit of the provider.", "FOUND"],
  counted: ["Whether it entered the account's policy.", true],
  tripMs: ["How long the provider took.", 84],

  "idempotency-key": ["Yours, unique in the account. The same request with it again moves nothing.", "order-1001"],
  externalId: ["Your id for the payment, and its idempotency key.", "order-1001"],
  endToEndId: ["The transfer's id in the Pix system.", "E99999999203001311200aB3dE5fG7hJ"],
  status: [null, "COMPLETED"],
  amount: ["Reais.", 19.99],
  completedAmount: ["Reais that have left the account.", 19.99],
  available: ["Reais that can be paid now.", 1480.01],
  reserved: ["Reais held for pending payments.", 0],
  waitingFor: ["Why a pending payment has not been sent yet."],
  errorCode: ["A code of the error catalogue."],

  state: ["NEAR from 80% of a limit; EXCEEDED while it refuses."],
  rule: ["A rule of the policy, or payerBucket.", "maxLookupsPerMinute"],
  measured: ["The rule's number at that moment.", 60],
  used: [null, 3],
  limit: [null, 60],
  retryAfterSeconds: ["Seconds until it opens, if no more traffic comes.", 12],
  lookups: ["Counted lookups.", 3],
  unresolved: ["Counted lookups of keys that were missing, rejected or malformed."],
  transfers: ["Completed payments.", 1],
  refused: ["Requests refused by the policy or by the payer's bucket."],
  uncountedLookups: ["Payments' own lookups, while `enforceOnPixOut` is off."],
  usageRatio: ["Counted lookups for each completed payment.", 3],
  failureRatio: ["The share of counted lookups that were unresolved."],
  maxUsageRatio: ["The ceiling of lookups for each completed payment.", 10],
  maxFailureRatio: ["The ceiling of the share of unresolved lookups.", 0.4],
  minLookups: ["Under this many lookups in the window, neither ratio refuses.", 20],
  maxLookupsPerMinute: ["Counted lookups in the last 60 seconds.", 60],
  maxNotFoundPer5min: ["Missing keys in the last 5 minutes.", 20],
  maxLookupsPerDay: ["Counted lookups in the calendar day of Brasília.", 500],
  enforceOnPixOut: ["Whether payments' own lookups count and can be refused, or the time from which they do."],
  windows: ["The twelve sliding windows, from 5m to 30d."],
  tokens: ["Tokens now. Lookups need at least 1.", 97],
  capacity: ["The most tokens that the bucket holds.", 100],
  refillPerMinute: ["Tokens gained each minute.", 2],
};

/** By operation: the values that make a request's example a sensible one. */
export const REQUEST_EXAMPLES: Record<string, Given> = {
  pay: { key: SANDBOX_KEYS.found },
  payLater: { key: SANDBOX_KEYS.found },
  payInParts: { key: SANDBOX_KEYS.found, amount: 20_000 },
  cashOut: { key: SANDBOX_KEYS.found, accountId: `acc_${HEX}` },
  requestPolicyReview: { message: "Our payroll runs on the 5th, with about 2,000 new keys." },
  createTenant: { name: "Aurora Pagamentos" },
  createTenantUser: { name: "Ana Souza" },
  createOperator: { name: "Bruno Lima", email: "bruno@example.com" },
  actOnAccount: { deadline: "2099-01-31T12:00:00Z" },
  actOnTenant: { deadline: "2099-01-31T12:00:00Z" },
  setPayerBucket: { capacity: 1000, refillPerMinute: 20 },
  setInstitutionBucket: { capacity: 5000, refillPerMinute: 2500 },
};

const PENDING = { status: "PENDING", completedAmount: 0, endToEndId: null };
const ENDED = { endedAt: "2030-01-31T12:00:01.000Z" };

/** The same for answers, by operation or by event. */
export const ANSWER_EXAMPLES: Record<string, Given> = {
  getUsage: { retryAfterSeconds: null, closed: [] },
  pay: ENDED,
  getPayment: ENDED,
  listPayments: ENDED,
  payLater: { ...PENDING, kind: "ASYNC" },
  payInParts: { ...PENDING, kind: "BIGPIX", amount: 20_000 },
  cancelPayment: { ...PENDING, ...ENDED, status: "FAILED", errorCode: "payment_cancelled", safeToResend: true },
  "pix.out.completed": ENDED,
  "pix.out.failed": { ...PENDING, ...ENDED, status: "FAILED", errorCode: "pix_key_not_found", safeToResend: true },
  "pix.out.partial": { ...ENDED, kind: "BIGPIX", status: "PARTIAL", amount: 20_000, completedAmount: 15_000 },
};
