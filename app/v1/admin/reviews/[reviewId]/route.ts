import { route } from "@/lib/http/route";
import { readReview } from "@/lib/reviews/list-reviews";
import { reviewSchema } from "@/lib/reviews/review";

export const GET = route(
  {
    operationId: "getFleetReview",
    path: "/v1/admin/reviews/{reviewId}",
    access: "viewer",
    tag: "Admin: limits",
    summary: "Read a policy review request",
    response: reviewSchema,
  },
  ({ actor, params }) => readReview(actor, params.reviewId),
);
