import type { z } from "zod";
import { requireAccount, requireOperator, requireTenant } from "@/lib/auth/access";
import type { Integrator, Operator } from "@/lib/auth/actor";
import { authenticateApiKey } from "@/lib/auth/api-key";
import { authenticateOperatorToken } from "@/lib/auth/operator-token";
import { BaldeError, type ErrorCode, type Failure } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids";
import { log } from "@/lib/platform/log";
import { metrics } from "@/lib/platform/metrics";
import { parseInput } from "@/lib/platform/validation";
import type { OperatorRole } from "@/prisma/generated/enums";
import { runToTheEnd } from "./handlers-in-progress";
import { bearerSecret, type Incoming, incomingOf, readHeaders, readJsonBody, readQuery } from "./input";
import { failureOf, failureReply, Reply, toResponse } from "./reply";

/** An integrator's API key, or the token of an operator with this role or a higher one. */
export type Access = "integrator" | OperatorRole;

type Schema = z.ZodType | undefined;
type HeaderSchema = z.ZodObject | undefined;
type Parsed<S> = S extends z.ZodType ? z.output<S> : undefined;
type PathParams<Path extends string> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Record<Name, string> & PathParams<Rest>
  : unknown;

/** What a route declares. It validates the request, and the API reference is generated from it. */
export type RouteSpec<
  Path extends string = string,
  A extends Access = Access,
  Query extends Schema = Schema,
  Body extends Schema = Schema,
  Header extends HeaderSchema = HeaderSchema,
  Answer extends Schema = Schema,
> = {
  /** A camelCase verb and noun; names the route in logs and in generated clients. */
  operationId: string;
  /** With `{name}` for each folder `[name]`. Logs show this, never the real path. */
  path: Path;
  access: A;
  tag: string;
  summary: string;
  description?: string;
  query?: Query;
  body?: Body;
  /** Keyed by lower-case header name. */
  headers?: Header;
  /** Absent when the answer is not JSON. */
  response?: Answer;
  /** The statuses of success; the first is the usual one. Default: 200. */
  statuses?: [number, ...number[]];
  /** The handler checks the account that the body names, whose suspension goes before its tenant's. */
  accountInBody?: boolean;
  /** Beyond those that any route can answer. */
  errors?: ErrorCode[];
  /** For a route on which a code has another status than in the catalogue. */
  errorStatus?: (code: ErrorCode) => number;
  /** For a route whose errors have another form. */
  failureReply?: (failure: Failure) => Reply;
};

type Context<Path extends string, A, Query, Body, Header> = {
  actor: A extends "integrator" ? Integrator : Operator;
  params: PathParams<Path>;
  query: Parsed<Query>;
  body: Parsed<Body>;
  headers: Parsed<Header>;
  request: Incoming;
};

type Params = Record<string, string | string[] | undefined>;
type Answered = { result: Reply | Response; requestId: string };
export type RouteHandler = ((request: Request, context: { params: Promise<Params> }) => Promise<Response>) & {
  spec: RouteSpec;
  /** The same, short of the web's `Request` and `Response`. It never throws. */
  answer: (request: Incoming, params: Params) => Promise<Answered>;
};

/** Checks who is asking, and an integrator's account and standing, before anything of the request is read. */
async function admit(
  { access, accountInBody }: RouteSpec,
  request: Incoming,
  params: Params,
): Promise<Integrator | Operator> {
  const secret = bearerSecret(request);
  if (!secret) throw new BaldeError("unauthorized");
  if (access !== "integrator") {
    const operator = await authenticateOperatorToken(secret);
    requireOperator(operator, access);
    return operator;
  }
  const accountId = params.accountId as string | undefined;
  const integrator = await authenticateApiKey(secret, accountId);
  const mode = request.method === "GET" || request.method === "HEAD" ? "read" : "write";
  const subject = accountId ?? integrator.accountId;
  if (subject) await requireAccount(integrator, subject, mode);
  else requireTenant(integrator, integrator.tenantId, accountInBody ? "read" : mode);
  return integrator;
}

/** `handle` returns the answer's body, a `Reply` to choose the status or headers, or a `Response` to stream. */
export function route<
  Path extends string,
  A extends Access,
  Query extends Schema = undefined,
  Body extends Schema = undefined,
  Header extends HeaderSchema = undefined,
  Answer extends Schema = undefined,
>(
  spec: RouteSpec<Path, A, Query, Body, Header, Answer>,
  handle: (
    context: Context<Path, A, Query, Body, Header>,
  ) => Promise<(Answer extends z.ZodType ? z.output<Answer> : never) | Reply | Response>,
): RouteHandler {
  async function run(request: Incoming, params: Params): Promise<Reply | Response> {
    const actor = await admit(spec as RouteSpec, request, params);
    // PostgreSQL cannot hold a NUL, so nothing is stored under such a name.
    if (Object.values(params).some((value) => typeof value === "string" && value.includes("\0"))) {
      throw new BaldeError("not_found");
    }
    const query = spec.query && parseInput(spec.query, readQuery(request));
    const body = spec.body && parseInput(spec.body, await readJsonBody(request));
    const headers = spec.headers && parseInput(spec.headers, readHeaders(request, Object.keys(spec.headers.shape)));
    const context = { actor, params, query, body, headers, request } as Context<Path, A, Query, Body, Header>;
    const result = await handle(context);
    return result instanceof Reply || result instanceof Response
      ? result
      : new Reply(spec.statuses?.[0] ?? 200, result);
  }

  async function answer(request: Incoming, params: Params): Promise<Answered> {
    const startedAt = performance.now();
    const requestId = newId("req");
    const result = await runToTheEnd(() => run(request, params)).catch((error: unknown) =>
      (spec.failureReply ?? failureReply)(failureOf(error, requestId)),
    );
    const elapsedMs = performance.now() - startedAt;
    metrics().requestSeconds.observe({ operation: spec.operationId, status: result.status }, elapsedMs / 1000);
    const ms = Math.round(elapsedMs);
    log.info({ requestId, method: request.method, route: spec.path, status: result.status, ms }, "request");
    return { result, requestId };
  }

  async function handler(request: Request, context: { params: Promise<Params> }): Promise<Response> {
    const { result, requestId } = await answer(incomingOf(request), (await context.params) ?? {});
    return toResponse(result, requestId);
  }

  return Object.assign(handler, { spec: spec as RouteSpec, answer });
}
