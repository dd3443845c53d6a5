"use server";

import { z } from "zod";
import { action } from "@/lib/auth/action";
import { WINDOW_MS } from "@/lib/limits/windows";
import { readClock } from "@/lib/platform/clock";
import { reviewSignal } from "@/lib/signals/review-signal";
import { reviewSchema } from "@/lib/signals/schemas";

const formSchema = reviewSchema
  .omit({ until: true })
  .extend({ id: z.string(), days: z.coerce.number().int().min(1).max(90).optional() });

export const saveSignalReview = action("operator", formSchema, async (actor, { id, days, ...review }) => {
  const until = days ? new Date((await readClock()).getTime() + days * WINDOW_MS["24h"]) : undefined;
  return reviewSignal(actor, id, { ...review, until });
});
