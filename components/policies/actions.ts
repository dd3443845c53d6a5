"use server";

import { z } from "zod";
import { action } from "@/lib/auth/action";
import { localTimeSchema } from "@/lib/i18n/local-time";
import { typedNumberSchema } from "@/lib/i18n/typed-number";
import { bucketChangeSchema, setBucket, sizeSchema } from "@/lib/policies/bucket-sizes";
import { FLEET } from "@/lib/policies/read-policy";
import { policyChangeSchema, setPolicy } from "@/lib/policies/set-policy";
import { typedLimitsSchema } from "@/lib/policies/typed-limits";
import { targetSchema } from "@/lib/tenants/target";

/** Turns what was typed into numbers, or into a message beside each field. It changes nothing. */
export const readTypedLimitsAction = action(
  "viewer",
  z.object({ limits: typedLimitsSchema, enforceFrom: localTimeSchema.optional() }),
  async (_actor, { limits, enforceFrom }) => ({ limits, enforceFrom: enforceFrom?.toISOString() }),
);

export const setPolicyAction = action(
  "operator",
  policyChangeSchema.extend({ target: targetSchema.nullable() }).required({ version: true }),
  (actor, { target, ...change }) => setPolicy(actor, target ?? FLEET, change),
);

const typedSize = typedNumberSchema("count").pipe(sizeSchema);

export const setBucketAction = action(
  "operator",
  bucketChangeSchema.extend({ document: z.string(), capacity: typedSize, refillPerMinute: typedSize }),
  (actor, { document, ...change }) => setBucket(actor, document, change),
);
