"use server";

import { z } from "zod";
import { action } from "@/lib/auth/action";
import { typedAmountSchema, typedNumberSchema } from "@/lib/i18n/typed-number";
import { textSchema } from "@/lib/platform/validation";
import { runInSandbox, sandboxRunSchema } from "@/lib/usage/sandbox-run";
import { tryLookup, tryPayment } from "@/lib/usage/sandbox-try";

const keyInput = z.object({ accountId: z.string(), key: textSchema(200) });

export const tryLookupAction = action(
  "integrator",
  keyInput.extend({ noCache: z.boolean().optional() }),
  (actor, { accountId, ...request }) => tryLookup(actor, accountId, request),
);

export const tryPaymentAction = action(
  "integrator",
  keyInput.extend({ amount: typedAmountSchema }),
  (actor, { accountId, key, amount }) => tryPayment(actor, accountId, { key, amountCents: amount }),
);

export const runScenarioAction = action(
  "integrator",
  sandboxRunSchema.extend({
    accountId: z.string(),
    lookups: typedNumberSchema("count").pipe(sandboxRunSchema.shape.lookups.unwrap()),
  }),
  (actor, { accountId, ...run }) => runInSandbox(actor, accountId, run),
);
