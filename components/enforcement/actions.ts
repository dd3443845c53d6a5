"use server";

import { z } from "zod";
import { action } from "@/lib/auth/action";
import { applyAction, newActionSchema } from "@/lib/enforcement/apply-action";
import { previewImpact } from "@/lib/enforcement/preview-impact";
import { localTimeSchema } from "@/lib/i18n/local-time";
import { targetSchema } from "@/lib/tenants/target";

export const previewImpactAction = action("viewer", targetSchema, previewImpact);

export const applyActionAction = action(
  "operator",
  z.object({ ...newActionSchema.shape, target: targetSchema, deadline: localTimeSchema.optional() }),
  async (actor, { target, ...input }) => ({ id: (await applyAction(actor, target, input)).id }),
);
