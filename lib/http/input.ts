import { unescape as unescapePercents } from "node:querystring";
import { BaldeError, invalidField } from "@/lib/platform/errors";

const MAX_BODY_BYTES = 64 * 1024;

export function bearerSecret(request: Request): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
}

/** An empty parameter is an absent one. */
export function readQuery(request: Request): Record<string, string> {
  const start = request.url.indexOf("?");
  if (start < 0) return {};
  return Object.fromEntries([...new URLSearchParams(request.url.slice(start))].filter(([, value]) => value !== ""));
}

async function readBytes(request: Request): Promise<Buffer> {
  if (Number(request.headers.get("content-length")) > MAX_BODY_BYTES) throw new BaldeError("payload_too_large");
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reader = request.body?.getReader();
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
    size += next.value.length;
    if (size > MAX_BODY_BYTES) throw new BaldeError("payload_too_large");
    chunks.push(next.value);
  }
  return Buffer.concat(chunks);
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** An empty body is an empty object, so that the error names the first missing field. */
export async function readJsonBody(request: Request): Promise<unknown> {
  const bytes = await readBytes(request);
  try {
    return bytes.length === 0 ? {} : JSON.parse(utf8.decode(bytes));
  } catch {
    throw invalidField("body", "is not valid JSON in UTF-8");
  }
}

/** The rest of the path after `marker`, decoded exactly once, slashes and all. */
export function readPathTail({ url }: Request, marker: string): string {
  const path = url.split("?", 1)[0] as string;
  return unescapePercents(path.slice(path.indexOf(marker) + marker.length));
}
