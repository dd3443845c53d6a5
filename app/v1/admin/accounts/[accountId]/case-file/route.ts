import { caseFileSchema, readCaseFile } from "@/lib/enforcement/case-file";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    operationId: "getAccountCaseFile",
    path: "/v1/admin/accounts/{accountId}/case-file",
    access: "viewer",
    tag: "Admin: audit",
    summary: "Read an account's case file",
    description:
      "Its numbers, daily traffic and refusals of the last 30 days, with the actions taken and their audit trail.",
    response: caseFileSchema,
  },
  ({ actor, params }) => readCaseFile(actor, { type: "account", id: params.accountId }),
);
