import { route } from "@/lib/http/route";
import { pageQuerySchema, pageSchema } from "@/lib/platform/paging";
import { listResizedBuckets, payerBucketSchema } from "@/lib/policies/bucket-sizes";

export const GET = route(
  {
    operationId: "listResizedBuckets",
    path: "/v1/admin/buckets",
    access: "viewer",
    tag: "Admin: limits",
    summary: "List the payers' buckets that were given another size",
    query: pageQuerySchema,
    response: pageSchema(payerBucketSchema),
  },
  ({ actor, query }) => listResizedBuckets(actor, query),
);
