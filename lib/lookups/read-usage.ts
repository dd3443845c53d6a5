import { z } from "zod";
import type { Actor } from "@/lib/auth/actor";
import { closureSchema, longestWait } from "@/lib/limits/closures";
import { isEnforcedOnPixOut } from "@/lib/limits/policy";
import { standingOf, standingSchema } from "@/lib/limits/usage";
import { closuresOf } from "@/lib/meter/closures";
import type { Reading } from "@/lib/meter/reading";
import { pool, sqlOn } from "@/lib/platform/database";
import { measureAccount } from "./measure-account";
import { providerRefusal } from "./provider-guard";

export const usageSchema = z.object({
  accountId: z.string(),
  at: z.iso.datetime().meta({ description: "When these numbers were read." }),
  retryAfterSeconds: z.int().nullable().meta({ description: "The Retry-After that a lookup would get from `closed`." }),
  ...standingSchema.shape,
  closed: z.array(closureSchema).meta({ description: "The account's closed limits; a refusal cites the first." }),
  provider: z
    .object({
      cause: z.enum(["INSTITUTION_BUCKET", "PROVIDER_BLOCK", "PROVIDER_RATE_LIMIT"]),
      retryAfterSeconds: z.int(),
    })
    .nullable()
    .meta({ description: "Set while trips are held back by a limit that is not the account's." }),
  enforcedOnPixOut: z.boolean(),
});

export type Usage = z.infer<typeof usageSchema>;

/** Checks no access. */
export async function usageOf({ account, institution, now }: Reading): Promise<Usage> {
  const closed = await closuresOf(sqlOn(pool()), account, now);
  const held = providerRefusal(institution, account.guard, now);
  return {
    accountId: account.id,
    at: new Date(now).toISOString(),
    retryAfterSeconds: closed.length > 0 ? longestWait(closed) : null,
    ...standingOf(account),
    closed,
    provider: held && ({ cause: held.cause, retryAfterSeconds: held.retryAfterSeconds } as Usage["provider"]),
    enforcedOnPixOut: isEnforcedOnPixOut(account.policy, now),
  };
}

/** The numbers that decide the account's next lookup. Spends nothing. */
export async function readUsage(actor: Actor, accountId: string): Promise<Usage> {
  return usageOf(await measureAccount(actor, accountId));
}
