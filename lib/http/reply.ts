import { isDatabaseOutage } from "@/lib/platform/database";
import { BaldeError, ERRORS, type Failure, failure } from "@/lib/platform/errors";
import { log } from "@/lib/platform/log";

/** A JSON answer that chooses its own status or headers. */
export class Reply {
  constructor(
    readonly status: number,
    readonly body: unknown,
    readonly headers: Record<string, string> = {},
  ) {}

  withHeaders(headers: Record<string, string>): Reply {
    return new Reply(this.status, this.body, Object.assign({}, this.headers, headers));
  }
}

/** What the caller is told of anything thrown. Only the log learns the details of a fault. */
export function failureOf(error: unknown, requestId?: string): Failure {
  if (error instanceof BaldeError) return error;
  if (isDatabaseOutage(error)) return failure("service_unavailable", { retryAfterSeconds: 1 });
  log.error({ requestId, err: error }, "request failed");
  return failure("internal_error");
}

export function failureHeaders({ code, details }: Failure): Record<string, string> {
  if (code === "unauthorized") return { "www-authenticate": "Bearer" };
  return details?.retryAfterSeconds === undefined ? {} : { "retry-after": String(details.retryAfterSeconds) };
}

export function failureReply(refusal: Failure, status: number = ERRORS[refusal.code].status): Reply {
  const { code, message, details } = refusal;
  return new Reply(status, { errorCode: code, message, details }, failureHeaders(refusal));
}

export function toWire(
  reply: Reply,
  requestId: string,
): { status: number; headers: Record<string, string>; body: string } {
  const body = JSON.stringify(reply.body);
  const headers = {
    "content-type": "application/json",
    "content-length": String(Buffer.byteLength(body)),
    "cache-control": "no-store",
    "request-id": requestId,
    ...reply.headers,
  };
  return { status: reply.status, headers, body };
}

export function toResponse(result: Reply | Response, requestId: string): Response {
  if (result instanceof Response) {
    result.headers.set("cache-control", "no-store");
    result.headers.set("request-id", requestId);
    return result;
  }
  const { body, ...init } = toWire(result, requestId);
  return new Response(body, init);
}
