import { z } from "zod";
import { limitsSchema, policySchema } from "@/lib/limits/policy-schema";
import { SPANS } from "@/lib/limits/windows";

export const proposalSchema = z
  .strictObject({
    level: z.enum(["fleet", "tenant", "account"]),
    targetId: z.string().max(64).optional().meta({ description: "The tenant's or the account's id." }),
    policy: policySchema.optional().meta({ description: "Takes the place of this level's policy." }),
    limits: limitsSchema.optional().meta({ description: "Takes the place of the target's tightening." }),
  })
  .superRefine(({ level, targetId, policy, limits }, context) => {
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: "custom", path: [field], message });
    if (level === "fleet" && targetId) refuse("targetId", "must be left out for the fleet");
    if (level !== "fleet" && !targetId) refuse("targetId", `is required for a ${level}`);
    if (level === "fleet" && limits) refuse("limits", "apply to a tenant or an account, not to the fleet");
    if (!policy && !limits) refuse("policy", "is required, unless limits are given");
  })
  .meta({ examples: [{ level: "fleet", policy: { maxLookupsPerDay: 300 } }] });

export type Proposal = z.infer<typeof proposalSchema>;

const comparison = {
  actualRefusals: z.int().meta({ description: "Requests that the account policy did refuse." }),
  replayedRefusals: z.int().meta({ description: "Requests that the proposal would have refused." }),
};

const tally = {
  requests: z.int().meta({ description: "Lookups that were made, and those that the policy refused." }),
  ...comparison,
  newlyRefused: z.int().meta({ description: "Were served, and would have been refused." }),
  newlyServed: z.int().meta({ description: "Were refused, and would have been served." }),
};

const ruleCount = z.object({ rule: z.string(), window: z.enum(SPANS), refusals: z.int() });

export const backtestSchema = z.object({
  from: z.iso.datetime(),
  to: z.iso.datetime(),
  accountsReplayed: z.int(),
  accountsRefused: z.int().meta({ description: "Accounts that the proposal would have refused at least once." }),
  accountsActuallyRefused: z.int(),
  accountsNewlyRefused: z.int().meta({ description: "Accounts that it would have refused, and that never were." }),
  ...tally,
  rules: z.array(ruleCount).meta({ description: "The rules that the replay's refusals cite, most cited first." }),
  days: z.array(z.object({ at: z.iso.datetime(), ...comparison })),
  accounts: z
    .array(
      z.object({
        accountId: z.string(),
        accountName: z.string(),
        tenantId: z.string(),
        tenantName: z.string(),
        ...tally,
        rules: z.array(ruleCount),
      }),
    )
    .meta({ description: "Up to 200 accounts refused in either case, the most changed first." }),
});

export type Backtest = z.infer<typeof backtestSchema>;
export type RuleCount = z.infer<typeof ruleCount>;
export type Tally = Pick<Backtest, keyof typeof tally>;
