import { route } from "@/lib/http/route";
import { bucketChangeSchema, bucketLevelSchema, readBucketLevel, setBucket } from "@/lib/policies/bucket-sizes";

export const GET = route(
  {
    operationId: "getPayerBucket",
    path: "/v1/admin/buckets/{document}",
    access: "viewer",
    tag: "Admin: limits",
    summary: "Read a payer's bucket",
    response: bucketLevelSchema,
  },
  ({ actor, params }) => readBucketLevel(actor, [params.document].flat().join("/")),
);

export const PUT = route(
  {
    operationId: "setPayerBucket",
    path: "/v1/admin/buckets/{document}",
    access: "operator",
    tag: "Admin: limits",
    summary: "Resize a payer's bucket",
    description: "Tokens already spent stay spent, and the refill keeps its phase.",
    body: bucketChangeSchema,
    response: bucketLevelSchema,
  },
  ({ actor, params, body }) => setBucket(actor, [params.document].flat().join("/"), body),
);
