import { unescape as unescapePercents } from "node:querystring";
import type { ReadableStream as WebStream } from "node:stream/web";
import { BaldeError, invalidField } from "@/lib/platform/errors";

const MAX_BODY_BYTES = 64 * 1024;

/** What a route needs of a request, whether it comes from Next or straight from the server. */
export type Incoming = {
  method: string;
  url: string;
  header: (lowerCaseName: string) => string | null;
  /** Leaving the loop early must keep the connection open for the answer. */
  chunks: () => AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
};

export function incomingOf(request: Request): Incoming {
  const body = request.body as WebStream<Uint8Array> | null;
  return {
    method: request.method,
    url: request.url,
    header: (name) => request.headers.get(name),
    chunks: () => body?.values({ preventCancel: true }) ?? [],
  };
}

export function bearerSecret(request: Incoming): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.header("authorization") ?? "")?.[1];
}

export function readHeaders(request: Incoming, names: string[]): Record<string, string | undefined> {
  return Object.fromEntries(names.map((name) => [name, request.header(name) ?? undefined]));
}

/** An empty parameter is an absent one. */
export function readQuery(request: Pick<Incoming, "url">): Record<string, string> {
  const start = request.url.indexOf("?");
  if (start < 0) return {};
  return Object.fromEntries([...new URLSearchParams(request.url.slice(start))].filter(([, value]) => value !== ""));
}

async function readBytes(request: Incoming): Promise<Buffer> {
  if (Number(request.header("content-length")) > MAX_BODY_BYTES) throw new BaldeError("payload_too_large");
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.chunks()) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw new BaldeError("payload_too_large");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** An empty body is an empty object, so that the error names the first missing field. */
export async function readJsonBody(request: Incoming): Promise<unknown> {
  const bytes = await readBytes(request);
  try {
    return bytes.length === 0 ? {} : JSON.parse(utf8.decode(bytes));
  } catch {
    throw invalidField("body", "is not valid JSON in UTF-8");
  }
}

/** The rest of the path after `marker`, decoded exactly once, slashes and all. */
export function readPathTail({ url }: Incoming, marker: string): string {
  const path = url.split("?", 1)[0] as string;
  return unescapePercents(path.slice(path.indexOf(marker) + marker.length));
}
