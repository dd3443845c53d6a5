"use server";

import { z } from "zod";
import { action } from "@/lib/auth/action";
import { typedLimitsSchema } from "@/lib/policies/typed-limits";
import { answerReview, approvalSchema, replySchema } from "@/lib/reviews/answer-review";
import { newReviewSchema, requestReview } from "@/lib/reviews/request-review";

const id = z.string();

export const requestReviewAction = action(
  "integrator",
  newReviewSchema.extend({ accountId: id, limits: typedLimitsSchema.optional() }),
  (actor, { accountId, ...input }) => requestReview(actor, accountId, input),
);

export const approveReviewAction = action(
  "operator",
  approvalSchema.extend({ reviewId: id }).required({ version: true }),
  (actor, { reviewId, ...answer }) => answerReview(actor, reviewId, answer),
);

export const declineReviewAction = action(
  "operator",
  replySchema.extend({ reviewId: id }),
  (actor, { reviewId, reply }) => answerReview(actor, reviewId, { reply }),
);
