import type { IncomingMessage, ServerResponse } from "node:http";
import { securityHeaders } from "@/lib/platform/security-headers";
import { type Reply, toWire } from "./reply";
import type { RouteHandler } from "./route";
import type { ShortCut } from "./short-cut-slot";

const SECURITY_HEADERS = Object.fromEntries(securityHeaders.map(({ key, value }) => [key, value]));

/** Only plain ids match, so there is nothing to decode. A key is the whole rest of the path, which its route reads. */
function patternOf({ spec }: RouteHandler): RegExp {
  const path = spec.path.replace("{pixKey}", "[^?]+").replace(/\{(\w+)\}/g, "(?<$1>[\\w-]+)");
  return new RegExp(`^${path}(\\?|$)`);
}

async function serve(
  handler: RouteHandler,
  params: Record<string, string>,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { result, requestId } = await handler.answer(
    {
      method: request.method as string,
      url: request.url as string,
      header: (name) => request.headers[name]?.toString() ?? null,
      chunks: () => request.iterator({ destroyOnReturn: false }),
    },
    params,
  );
  const { status, headers, body } = toWire(result as Reply, requestId);
  response.writeHead(status, Object.assign({}, SECURITY_HEADERS, headers)).end(body);
  // What is left of a refused body must be read, or the connection could serve no other request.
  request.resume();
}

/**
 * Next's router and its web streams cost more than a whole lookup does. The server therefore hands the busiest
 * routes, which must answer JSON, straight to their handlers.
 */
export function shortCutTo(handlersByMethod: Record<string, RouteHandler[]>): ShortCut {
  const routes = Object.entries(handlersByMethod).flatMap(([method, handlers]) =>
    handlers.map((handler) => ({ method, handler, pattern: patternOf(handler) })),
  );
  return (request, response) => {
    for (const { method, handler, pattern } of routes) {
      const match = method === request.method && pattern.exec(request.url ?? "");
      if (match) return serve(handler, { ...match.groups }, request, response);
    }
    return undefined;
  };
}
