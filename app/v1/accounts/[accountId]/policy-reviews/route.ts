import { route } from "@/lib/http/route";
import { pageSchema } from "@/lib/platform/paging";
import { listReviews, reviewQuerySchema } from "@/lib/reviews/list-reviews";
import { newReviewSchema, requestReview } from "@/lib/reviews/request-review";
import { reviewSchema } from "@/lib/reviews/review";

export const GET = route(
  {
    operationId: "listPolicyReviews",
    path: "/v1/accounts/{accountId}/policy-reviews",
    access: "integrator",
    tag: "Notices and reviews",
    summary: "List an account's policy review requests",
    query: reviewQuerySchema,
    response: pageSchema(reviewSchema),
  },
  ({ actor, params, query }) => listReviews(actor, { ...query, accountId: params.accountId }),
);

export const POST = route(
  {
    operationId: "requestPolicyReview",
    path: "/v1/accounts/{accountId}/policy-reviews",
    access: "integrator",
    tag: "Notices and reviews",
    summary: "Ask for a review of an account's policy",
    description: "The account's numbers are attached. An account has one open request at a time.",
    body: newReviewSchema,
    response: reviewSchema,
    errors: ["conflict"],
    statuses: [201],
  },
  ({ actor, params, body }) => requestReview(actor, params.accountId, body),
);
