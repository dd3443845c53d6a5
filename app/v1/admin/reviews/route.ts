import { route } from "@/lib/http/route";
import { pageSchema } from "@/lib/platform/paging";
import { listReviews, reviewQuerySchema } from "@/lib/reviews/list-reviews";
import { reviewSchema } from "@/lib/reviews/review";

export const GET = route(
  {
    operationId: "listFleetReviews",
    path: "/v1/admin/reviews",
    access: "viewer",
    tag: "Admin: limits",
    summary: "List policy review requests",
    query: reviewQuerySchema,
    response: pageSchema(reviewSchema),
  },
  ({ actor, query }) => listReviews(actor, query),
);
