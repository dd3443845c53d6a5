import { type Dispatcher, Pool } from "undici";

export const MAX_REPLY_BYTES = 256 * 1024;

export interface HttpReply {
  status: number;
  headers: Dispatcher.ResponseData["headers"];
  body: Buffer;
}

export type HttpClient = (request: {
  method: "GET" | "POST" | "PUT";
  /** Relative to the base URL, with a leading slash. */
  path: string;
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal;
}) => Promise<HttpReply>;

/** Kept-alive connections to one provider. A request is sent at most once, and redirects are not followed. */
export function httpClient(baseUrl: string, connect?: Pool.Options["connect"]): HttpClient {
  const { origin, pathname } = new URL(baseUrl);
  const basePath = pathname.replace(/\/+$/, "");
  // The caller's signal is the only time-out.
  const pool = new Pool(origin, { connect, maxResponseSize: MAX_REPLY_BYTES, headersTimeout: 0, bodyTimeout: 0 });

  return async ({ method, path, headers, body, signal }) => {
    const reply = await pool.request({ method, path: basePath + path, headers, body, signal, idempotent: false });
    return { status: reply.statusCode, headers: reply.headers, body: Buffer.from(await reply.body.arrayBuffer()) };
  };
}
