import { Prisma } from "@/prisma/generated/client";

/** The central bank's signs of a read attack (Manual Operacional do DICT, 13.2.3). It sees payments' lookups too. */
export const READ_ATTACK = {
  lookupsPerPayment: 2,
  missingRate: 0.07,
  payerMissingRate: 0.2,
  payerMinLookups: 100,
} as const;

export const PAYERS_MISSING_MANY = Prisma.sql`
  SELECT payer_id FROM account_snapshots JOIN accounts ON accounts.id = account_id GROUP BY payer_id
  HAVING sum(day_trips) >= ${READ_ATTACK.payerMinLookups}
    AND sum(day_not_found) > sum(day_trips) * ${READ_ATTACK.payerMissingRate}::numeric`;
