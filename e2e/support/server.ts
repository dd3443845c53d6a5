import { readFileSync } from "node:fs";
import { join } from "node:path";

/** What the first start printed: `operator` and `integrator` logins, `apiSecret`, `accountId` and `pixKey`. */
export function readDemo() {
  return JSON.parse(readFileSync(join(process.env.E2E_DATA_DIR ?? ".balde", "demo.json"), "utf8"));
}

/** Calls the server's API with a bearer secret. */
export async function callApi(secret: string, method: string, path: string, body?: unknown, headers = {}) {
  const response = await fetch(process.env.E2E_URL + path, {
    method,
    headers: { authorization: `Bearer ${secret}`, "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
  return { status: response.status, body: await response.json() };
}

/** Calls a route under /v1/admin and returns its answer, which must be a success. */
export async function callAdmin(method: string, path: string, body?: unknown, headers = {}) {
  const answer = await callApi(process.env.BALDE_OPERATOR_TOKEN, method, `/v1/admin${path}`, body, headers);
  if (answer.status >= 400) throw new Error(`${method} ${path}: ${answer.status} ${JSON.stringify(answer.body)}`);
  return answer.body;
}
