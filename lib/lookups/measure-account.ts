import { reachAccount } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import { type Reading, readMeter } from "@/lib/meter/reading";

export async function measureAccount(actor: Actor, accountId: string): Promise<Reading> {
  await reachAccount(actor, accountId);
  return readMeter(accountId);
}
