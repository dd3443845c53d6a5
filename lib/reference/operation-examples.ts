import { SANDBOX_KEYS } from "@/lib/providers/sandbox/catalogue";
import type { Given } from "./example";
import { EXAMPLE_ACCOUNT_ID } from "./glossary";

/** By operation: the values that make a request's example a sensible one. */
export const REQUEST_EXAMPLES: Record<string, Given> = {
  pay: { key: SANDBOX_KEYS.found },
  payLater: { key: SANDBOX_KEYS.found },
  payInParts: { key: SANDBOX_KEYS.found, amount: 20_000 },
  cashOut: { key: SANDBOX_KEYS.found, accountId: EXAMPLE_ACCOUNT_ID },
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
