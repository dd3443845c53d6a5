import { route } from "@/lib/http/route";
import { INSTITUTION } from "@/lib/meter/buckets";
import { bucketChangeSchema, bucketLevelSchema, readBucketLevel, setBucket } from "@/lib/policies/bucket-sizes";

export const GET = route(
  {
    operationId: "getInstitutionBucket",
    path: "/v1/admin/buckets/institution",
    access: "viewer",
    tag: "Admin: limits",
    summary: "Read the institution's bucket",
    response: bucketLevelSchema,
  },
  ({ actor }) => readBucketLevel(actor, INSTITUTION),
);

export const PUT = route(
  {
    operationId: "setInstitutionBucket",
    path: "/v1/admin/buckets/institution",
    access: "operator",
    tag: "Admin: limits",
    summary: "Resize the institution's bucket",
    body: bucketChangeSchema,
    response: bucketLevelSchema,
  },
  ({ actor, body }) => setBucket(actor, INSTITUTION, body),
);
