import { route } from "@/lib/http/route";
import { listStatement, statementEntrySchema } from "@/lib/payments/statement";
import { pageQuerySchema, pageSchema } from "@/lib/platform/paging";

export const GET = route(
  {
    operationId: "listStatement",
    path: "/v1/accounts/{accountId}/statement",
    access: "integrator",
    tag: "Payments",
    summary: "List an account's ledger entries",
    description: "Newest first, each with the balance that it left.",
    query: pageQuerySchema,
    response: pageSchema(statementEntrySchema),
  },
  ({ actor, params, query }) => listStatement(actor, params.accountId, query),
);
