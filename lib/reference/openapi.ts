import { z } from "zod";
import type { RouteHandler } from "@/lib/http/route";
import { ERRORS } from "@/lib/platform/errors";
import { EVENTS } from "@/lib/webhooks/events";
import packageJson from "@/package.json";
import { toJsonSchema } from "./from-zod";
import { ANSWER_EXAMPLES } from "./glossary";
import type { JsonSchema } from "./json-schema";
import { describeOperation, jsonContent, type Operation, parametersIn } from "./operation";

export const METHODS = ["get", "post", "put", "patch", "delete"] as const;
export type Method = (typeof METHODS)[number];

/** What a route file exports. */
export type RouteModule = Partial<Record<Uppercase<Method>, RouteHandler>>;

export interface ApiDocument {
  openapi: string;
  info: { title: string; version: string; description: string };
  servers: { url: string }[];
  tags: { name: string }[];
  paths: Record<string, Partial<Record<Method, Operation>>>;
  webhooks: Record<string, { post: Operation }>;
  components: { schemas: Record<string, JsonSchema>; headers: object; securitySchemes: object };
}

export type Endpoint = Operation & { method: Method; path: string };

/** The order in which a newcomer needs them. Other tags follow by name. */
const FIRST_TAGS = [
  "Lookups",
  "Usage",
  "Payments",
  "Webhooks",
  "Admin: tenants",
  "Admin: limits",
  "Admin: enforcement",
];

/** These open their tag. The others follow by path. */
const FIRST_OPERATIONS = [
  "lookUpKey",
  "getUsage",
  "pay",
  "payLater",
  "payInParts",
  "cashOut",
  "getPayment",
  "createWebhook",
  "createTenant",
  "createAccount",
  "createTenantApiKey",
  "creditAccount",
];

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

const webhookHeaders = z.object({
  "webhook-id": z.string().meta({ description: "The same in every attempt: use it to ignore repeats." }),
  "webhook-timestamp": z.string().meta({ description: "Unix seconds of this attempt." }),
  "webhook-signature": z.string().meta({ description: "Verify it with a Standard Webhooks library." }),
});

function describeEvent(type: string, { summary, data }: { summary: string; data: z.ZodType }): Operation {
  const body = z.object({ type: z.literal(type), timestamp: z.iso.datetime(), data });
  return {
    operationId: type,
    tags: ["Events"],
    summary,
    security: [],
    parameters: parametersIn("header", webhookHeaders),
    requestBody: { required: true, content: jsonContent(toJsonSchema(body, "output"), ANSWER_EXAMPLES[type]) },
    responses: { "2XX": { description: "Received. Any other answer is tried again." } },
  };
}

function healthCheck(operationId: string, summary: string, failures?: Operation["responses"]): { get: Operation } {
  const responses = { 200: { description: "OK" }, ...failures };
  return { get: { operationId, tags: ["Health"], summary, security: [], parameters: [], responses } };
}

const HEALTH = {
  "/api/health/live": healthCheck("checkLive", "Check that the process is up"),
  "/api/health/ready": healthCheck("checkReady", "Check that the instance can serve", {
    503: { description: "Starting, stopping or without its database." },
  }),
};

function mapValues<From, To>(record: Record<string, From>, map: (value: From, name: string) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value, name)]));
}

function rankIn(first: string[], name: string): number {
  return first.includes(name) ? first.indexOf(name) : first.length;
}

function byTag(one: string, other: string): number {
  return rankIn(FIRST_TAGS, one) - rankIn(FIRST_TAGS, other) || one.localeCompare(other);
}

export function endpointsOf({ paths }: Pick<ApiDocument, "paths">): Endpoint[] {
  return Object.entries(paths)
    .flatMap(([path, operations]) =>
      METHODS.flatMap((method) => (operations[method] ? [{ ...operations[method], method, path }] : [])),
    )
    .sort((one, other) => rankIn(FIRST_OPERATIONS, one.operationId) - rankIn(FIRST_OPERATIONS, other.operationId));
}

/** OpenAPI 3.1, from the very schemas that validate each route's requests. */
export function buildApiDocument(routeModules: RouteModule[]): ApiDocument {
  const routes = routeModules.flatMap((exported) =>
    METHODS.flatMap((method) => {
      const spec = exported[method.toUpperCase() as Uppercase<Method>]?.spec;
      return spec ? [{ method, spec }] : [];
    }),
  );
  const paths: ApiDocument["paths"] = {};
  for (const { method, spec } of routes.sort((one, other) => one.spec.path.localeCompare(other.spec.path))) {
    paths[spec.path] = { ...paths[spec.path], [method]: describeOperation(method, spec) };
  }
  Object.assign(paths, HEALTH);

  return {
    openapi: "3.1.0",
    info: { title: "Balde", version: packageJson.version, description: packageJson.description },
    servers: [{ url: "/" }],
    tags: [...new Set(endpointsOf({ paths }).flatMap(({ tags }) => tags)), "Events"]
      .sort(byTag)
      .map((name) => ({ name })),
    paths,
    webhooks: mapValues(EVENTS, (event, type) => ({ post: describeEvent(type, event) })),
    components: {
      schemas: mapValues(ERROR_SCHEMAS, (schema) => toJsonSchema(schema, "output")),
      headers: mapValues(HEADERS, (description) => ({ description, schema: { type: "string" } })),
      securitySchemes: {
        apiKey: { type: "http", scheme: "bearer", description: "A tenant's API key." },
        operatorToken: { type: "http", scheme: "bearer", description: "An operator's token." },
      },
    },
  };
}
