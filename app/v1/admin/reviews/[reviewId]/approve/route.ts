import { route } from "@/lib/http/route";
import { answerReview, approvalSchema } from "@/lib/reviews/answer-review";
import { reviewSchema } from "@/lib/reviews/review";

export const POST = route(
  {
    operationId: "approveReview",
    path: "/v1/admin/reviews/{reviewId}/approve",
    access: "operator",
    tag: "Admin: limits",
    summary: "Approve a request and set the account's policy",
    body: approvalSchema,
    response: reviewSchema,
    errors: ["conflict"],
  },
  ({ actor, params, body }) => answerReview(actor, params.reviewId, body),
);
