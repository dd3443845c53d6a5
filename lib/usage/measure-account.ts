import { reachAccount } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { type MeasuredAccount, measureAccounts } from "@/lib/meter/measure";

/** One reading of the meter, from which all the figures of an answer are derived, so that they agree. */
export type Reading = { account: MeasuredAccount; now: number };

export async function measureAccount(actor: Actor, accountId: string): Promise<Reading> {
  await reachAccount(actor, accountId);
  const { now, accounts } = await measureAccounts([accountId]);
  return { account: accounts[0] as MeasuredAccount, now };
}
