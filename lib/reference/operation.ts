import { STATUS_CODES } from "node:http";
import { failureReply } from "@/lib/http/reply";
import type { Access, RouteSpec } from "@/lib/http/route";
import { ERRORS, type ErrorCode, type Failure, failure } from "@/lib/platform/errors";
import { exampleOf, type Given } from "./example";
import { explained, toJsonSchema } from "./from-zod";
import type { JsonSchema } from "./json-schema";
import { ANSWER_EXAMPLES, REQUEST_EXAMPLES } from "./operation-examples";

export type Content = Record<string, { schema: JsonSchema; example?: unknown }>;
type Headers = Record<string, { $ref: string }>;

export interface Parameter {
  name: string;
  in: "path" | "query" | "header";
  required: boolean;
  description?: string;
  schema: JsonSchema;
}

export interface Answer {
  description: string;
  headers?: Headers;
  content?: Content;
  /** The codes that come with this status, as the route spells them. */
  "x-error-codes"?: string[];
}

export interface Operation {
  operationId: string;
  tags: [string];
  summary: string;
  description?: string;
  security: Record<string, []>[];
  "x-access"?: Access;
  parameters: Parameter[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<string, Answer>;
}

export const JSON_TYPE = "application/json";

export function jsonContent(schema: JsonSchema, given: Given | undefined): Content {
  return { [JSON_TYPE]: { schema, example: exampleOf(schema, given) } };
}

function headersNamed(...names: string[]): Headers {
  return Object.fromEntries(names.map((name) => [name, { $ref: `#/components/headers/${name}` }]));
}

function parameter(name: string, place: Parameter["in"], required: boolean, field: JsonSchema): Parameter {
  const { description, ...schema } = explained(name, field);
  const spelling = place === "header" ? name.replace(/\b\w/g, (letter) => letter.toUpperCase()) : name;
  return { name: spelling, in: place, required, description, schema };
}

export function parametersIn(place: Parameter["in"], zodSchema: RouteSpec["query"]): Parameter[] {
  const { properties = {}, required = [] } = zodSchema ? toJsonSchema(zodSchema, "input") : {};
  return Object.entries(properties).map(([name, field]) => parameter(name, place, required.includes(name), field));
}

/** The route's own errors, and those that its kind of access and input can bring. */
function errorCodesOf(method: string, { access, path, query, body, headers, errors = [] }: RouteSpec): ErrorCode[] {
  const isIntegrator = access === "integrator";
  // Any input can be malformed, or name something that does not exist.
  const hasInput = query ?? body ?? headers ?? path.includes("{");
  const implied: Partial<Record<ErrorCode, unknown>> = {
    invalid_request: hasInput,
    unauthorized: true,
    forbidden: true,
    tenant_suspended: isIntegrator && method !== "get",
    tenant_disabled: isIntegrator,
    not_found: hasInput,
    payload_too_large: body,
    too_many_requests: isIntegrator,
    internal_error: true,
    service_unavailable: true,
  };
  return (Object.keys(ERRORS) as ErrorCode[]).filter((code) => implied[code] || errors.includes(code));
}

/** A code may have another spelling when a safeguard answers in the provider's place. */
function failuresOf(code: ErrorCode): Failure[] {
  return [failure(code), failure(code, { source: "provider-guard" })];
}

/** Each error goes through the route's own `failureReply`, so its status and spelling are the real ones. */
function errorAnswers(method: string, spec: RouteSpec): Record<string, Answer> {
  const answers: Record<string, Required<Answer>> = {};
  for (const refusal of errorCodesOf(method, spec).flatMap(failuresOf)) {
    const { status, body } = spec.failureReply?.(refusal) ?? failureReply(refusal, spec.errorStatus?.(refusal.code));
    const spelled = body as { errorCode: string } | { code: string };
    const [form, code] = "errorCode" in spelled ? ["Error", spelled.errorCode] : ["CashOutError", spelled.code];
    answers[status] ??= {
      description: "",
      headers: headersNamed("Request-Id", ...(status === 429 || status === 503 ? ["Retry-After"] : [])),
      content: { [JSON_TYPE]: { schema: { $ref: `#/components/schemas/${form}` }, example: body } },
      "x-error-codes": [],
    };
    if (answers[status]["x-error-codes"].includes(code)) continue;
    answers[status].description += `- \`${code}\`: ${refusal.message}\n`;
    answers[status]["x-error-codes"].push(code);
  }
  return answers;
}

function successAnswers({ response, statuses = [200], operationId, headers }: RouteSpec): Record<string, Answer> {
  const content: Content = response
    ? jsonContent(toJsonSchema(response, "output"), ANSWER_EXAMPLES[operationId])
    : { "text/csv": { schema: { type: "string" } } };
  const names = [
    "Request-Id",
    ...(operationId === "lookUpKey" ? ["RateLimit", "RateLimit-Policy"] : []),
    ...(headers ? ["Idempotent-Replayed"] : []),
  ];
  return Object.fromEntries(
    statuses.map((status) => [
      status,
      { description: STATUS_CODES[status] ?? "", headers: headersNamed(...names), content },
    ]),
  );
}

export function describeOperation(method: string, spec: RouteSpec): Operation {
  const pathNames = [...spec.path.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => name);
  const body = spec.body && toJsonSchema(spec.body, "input");
  return {
    operationId: spec.operationId,
    tags: [spec.tag],
    summary: spec.summary,
    description: spec.description,
    security: [spec.access === "integrator" ? { apiKey: [] } : { operatorToken: [] }],
    "x-access": spec.access,
    parameters: [
      ...pathNames.map((name) => parameter(name, "path", true, { type: "string" })),
      ...parametersIn("query", spec.query),
      ...parametersIn("header", spec.headers),
    ],
    requestBody: body && {
      required: !spec.body?.safeParse({}).success,
      content: jsonContent(body, REQUEST_EXAMPLES[spec.operationId]),
    },
    responses: { ...successAnswers(spec), ...errorAnswers(method, spec) },
  };
}
