import { route } from "@/lib/http/route";
import { answerReview, replySchema } from "@/lib/reviews/answer-review";
import { reviewSchema } from "@/lib/reviews/review";

export const POST = route(
  {
    operationId: "declineReview",
    path: "/v1/admin/reviews/{reviewId}/decline",
    access: "operator",
    tag: "Admin: limits",
    summary: "Decline a request",
    body: replySchema,
    response: reviewSchema,
    errors: ["conflict"],
  },
  ({ actor, params, body }) => answerReview(actor, params.reviewId, body),
);
