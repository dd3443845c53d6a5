import { route } from "@/lib/http/route";
import { measureAccount } from "@/lib/lookups/measure-account";
import { bucketSpendingOf, bucketSpendingSchema } from "@/lib/usage/bucket-spending";

export const GET = route(
  {
    operationId: "getAccountBucket",
    path: "/v1/accounts/{accountId}/pix/bucket",
    access: "integrator",
    tag: "Usage",
    summary: "Read the payer bucket",
    description: "Its level, and what spent its tokens. Every account of one CPF or CNPJ shares it, in any tenant.",
    response: bucketSpendingSchema,
  },
  async ({ actor, params }) => bucketSpendingOf(actor, await measureAccount(actor, params.accountId)),
);
