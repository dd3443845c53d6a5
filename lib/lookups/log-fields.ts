import { z } from "zod";
import { KEY_TYPES } from "@/lib/pix/key";
import { timeSchema } from "@/lib/platform/validation";
import { LookupOrigin } from "@/prisma/generated/enums";

// What the lists of lookups and of refusals have in common.

export const recordFields = {
  id: z.string(),
  accountId: z.string(),
  at: z.iso.datetime(),
  origin: z.enum(LookupOrigin),
  keyType: z.enum(KEY_TYPES).nullable(),
  maskedKey: z.string(),
  transactionId: z.string().nullable().meta({ description: "The payment that asked, if one did." }),
};

export const periodFields = {
  from: timeSchema.optional().meta({ description: "Only from this time on." }),
  to: timeSchema.optional().meta({ description: "Only before this time." }),
};
