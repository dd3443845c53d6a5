import { z } from "zod";
import { ERRORS } from "@/lib/platform/errors";
import { toJsonSchema } from "./from-zod";
import type { JsonSchema } from "./json-schema";

export type Components = { schemas: Record<string, JsonSchema>; headers: object; securitySchemes: object };

const message = z.string().meta({ description: "For people. It may change: decide by the code." });
const details = z
  .looseObject({
    field: z.string().meta({ description: "The input at fault." }),
    retryAfterSeconds: z.int(),
    rule: z.string(),
    window: z.string().nullable(),
    measured: z.number(),
    limit: z.number().meta({ description: "The rule's ceiling, or the bucket's capacity." }),
    cached: z.boolean().meta({ description: "True if a recent denial answered, without a trip." }),
    source: z.string().meta({ description: "provider-guard, if a safeguard answered in the provider's place." }),
    transactionId: z.string(),
  })
  .partial()
  .optional();

const ERROR_SCHEMAS = {
  Error: z.object({ errorCode: z.enum(Object.keys(ERRORS)), message, details }),
  CashOutError: z.object({
    code: z.string().meta({
      description: "The code of /v1 in upper case, or TOO_MANY_PIX_KEYS_NOT_FOUND while the provider blocks lookups.",
    }),
    message,
    details,
  }),
};

const HEADERS = {
  "Request-Id": "Names this request in the logs. Quote it to support.",
  "Retry-After": "Seconds until the same request can succeed.",
  RateLimit: "What is left of each limit, as in the IETF draft.",
  "RateLimit-Policy": "The limits in force, as in the IETF draft.",
  "Idempotent-Replayed": "true if this idempotency key had been used for the same request.",
};

function mapValues<From, To>(record: Record<string, From>, map: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value)]));
}

/** What operations refer to by name: error bodies, headers and credentials. */
export function describeComponents(): Components {
  return {
    schemas: mapValues(ERROR_SCHEMAS, (schema) => toJsonSchema(schema, "output")),
    headers: mapValues(HEADERS, (description) => ({ description, schema: { type: "string" } })),
    securitySchemes: {
      apiKey: { type: "http", scheme: "bearer", description: "A tenant's API key." },
      operatorToken: { type: "http", scheme: "bearer", description: "An operator's token." },
    },
  };
}
