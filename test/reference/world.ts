import { randomUUID } from "node:crypto";
import { ADMIN_TOKEN, act, newAccount, newOperator, newUser } from "../support/admin";

const ROOMY = { maxLookupsPerMinute: 1e6, maxLookupsPerDay: 1e6, maxNotFoundPer5min: 1e6 };

export async function send(url, init) {
  const response = await fetch(url, { ...init, redirect: "manual", signal: AbortSignal.timeout(90_000) });
  return { status: response.status, headers: response.headers, text: await response.text() };
}

/** A tenant with one of everything. Returns a value for each id and credential that a route may ask for. */
export async function newWorld(url, receiverUrl) {
  const { tenantId, accountId, document, key } = await newAccount({ balance: 1e6, bucket: [1e6, 1e6], policy: ROOMY });

  async function ask(method, path, body?, token = key) {
    const headers = { authorization: `Bearer ${token}`, "idempotency-key": randomUUID() };
    const { status, text } = await send(`${url}/v1${path}`, { method, headers, body: JSON.stringify(body) });
    if (status >= 300) throw new Error(`${method} ${path}: ${status} ${text}`);
    return JSON.parse(text);
  }

  const account = `/accounts/${accountId}`;
  const webhookId = (await ask("POST", "/webhooks", { url: receiverUrl })).id;
  await act(accountId, "WARN", { deadline: "2099-01-01T00:00:00Z" });
  // The last member of a team can't be removed.
  await newUser(tenantId);
  const operatorId = (await newOperator("viewer")).id;
  return {
    apiKey: key,
    operatorToken: ADMIN_TOKEN,
    tenantId,
    accountId,
    document,
    webhookId,
    operatorId,
    userId: (await newUser(tenantId)).id,
    keyId: (await ask("POST", "/api-keys", { name: "Spare" })).id,
    tokenId: (await ask("POST", "/admin/tokens", { operatorId, name: "Spare" }, ADMIN_TOKEN)).id,
    transactionId: (await ask("POST", `${account}/pix/out`, { key: "ana@example.com", amount: 1 })).transactionId,
    eventId: (await ask("POST", `/webhooks/${webhookId}/test`)).id,
    reviewId: (await ask("POST", `${account}/policy-reviews`, { message: "More, please" })).id,
    invitationId: (await ask("POST", "/team/invitations", { email: `${randomUUID()}@example.com` })).id,
    noticeId: (await ask("GET", "/notices")).items[0].id,
  };
}

/** What could spoil the others' turn goes last: removals, and what is fleet-wide. */
export function inSafeOrder(endpoints) {
  const rank = ({ method, operationId, path }) =>
    [
      method === "delete",
      operationId === "removeOperator",
      method !== "get" && /admin\/(fleet|buckets|clock)/.test(path),
    ].findLastIndex(Boolean);
  return endpoints.toSorted((one, other) => rank(one) - rank(other));
}

/** The example's webhook address is replaced, so that nothing is ever sent beyond loopback. */
export function withOwnReceiver(endpoint, receiverUrl) {
  const copy = structuredClone(endpoint);
  const example = copy.requestBody?.content["application/json"].example;
  if (example && "url" in example) example.url = receiverUrl;
  return copy;
}
