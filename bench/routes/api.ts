import { randomUUID } from "node:crypto";
import { pool, prisma } from "@/lib/platform/database";
import { newId } from "@/lib/platform/ids";
import { buildApiDocument, type Endpoint, endpointsOf } from "@/lib/reference/openapi";
import { newAccount } from "@/test/support/admin";
import { freshKey, OPEN_POLICY } from "../gateway/stage";
import { queriesOf } from "./filters";
import { APP_FILES, fillIn, type Request, sendChecked, type Trial } from "./trial";
import type { World } from "./world";

export const API_FILES = APP_FILES.filter((file) => /^(v1|api\/pix)\//.test(file) && !file.includes("[...unknown]"));

const ENDPOINTS = endpointsOf(buildApiDocument(await Promise.all(API_FILES.map((file) => import(`@/app/${file}`)))));

type Values = Record<string, unknown>;

/** Calls an operation to make what another needs. */
export async function create(operationId: string, world: World): Promise<Record<string, string>> {
  const endpoint = ENDPOINTS.find((candidate) => candidate.operationId === operationId) as Endpoint;
  return (await sendChecked(await requestOf(endpoint, world))).json();
}

function made(name: string, operationId: string): (world: World) => Promise<Values> {
  return async (world) => ({ [name]: (await create(operationId, world)).id });
}

/** No request makes a payment that stays waiting, on a stage where no limit closes. */
async function waitingPayment({ accountId, transactionId: modelId }: World): Promise<Values> {
  const id = newId("pay");
  const changes = { id, external_id: id, status: "PENDING", stage: "QUEUED", completed_cents: 0, sealed_answer: null };
  await pool().query(
    `WITH copy AS (
      INSERT INTO payments SELECT (json_populate_record(p, $1)).* FROM payments p WHERE id = $2 RETURNING amount_cents)
    UPDATE balances SET reserved_cents = reserved_cents + amount_cents FROM copy WHERE account_id = $3`,
    [changes, modelId, accountId],
  );
  return { transactionId: id };
}

/** What an operation uses up, or needs other than the document's example: path parameters and fields of the body. */
const NEEDS: Record<string, (world: World) => Promise<Values>> = {
  cancelPayment: waitingPayment,
  requestPolicyReview: async ({ tenantId }) => ({ accountId: (await newAccount({ tenantId })).accountId }),
  approveReview: made("reviewId", "requestPolicyReview"),
  declineReview: made("reviewId", "requestPolicyReview"),
  removeOperator: made("operatorId", "createOperator"),
  removeTenantUser: made("userId", "createTenantUser"),
  removeTeamMember: made("userId", "createTenantUser"),
  revokeOperatorToken: made("tokenId", "createOperatorToken"),
  revokeTenantApiKey: made("keyId", "createOwnApiKey"),
  revokeOwnApiKey: made("keyId", "createOwnApiKey"),
  rotateOwnApiKey: made("keyId", "createOwnApiKey"),
  withdrawInvitation: made("invitationId", "createInvitation"),
  deleteWebhook: made("webhookId", "createWebhook"),
  reviewSignal: async () => ({ signalId: (await prisma().signal.findFirstOrThrow()).id }),
  resendWebhookEvents: async () => ({ since: new Date(Date.now() - 60_000) }),
  setAccountPolicy: async () => ({ policy: OPEN_POLICY }),
  setClock: async () => ({ now: new Date() }),
};

async function requestOf(endpoint: Endpoint, world: World, query = ""): Promise<Request> {
  const { operationId, method, path, requestBody } = endpoint;
  const values: Values = {
    ...world,
    url: world.receiverUrl,
    pixKey: freshKey(),
    key: freshKey(),
    email: `${randomUUID()}@example.com`,
    externalId: randomUUID(),
    ...(await NEEDS[operationId]?.(world)),
  };
  const example = requestBody?.content["application/json"]?.example;
  const fields = example && Object.entries(example).map(([name, value]) => [name, values[name] ?? value]);
  const secret = endpoint["x-access"] === "integrator" ? world.apiKey : world.operatorToken;
  return {
    url: world.url + fillIn(path + query, values),
    method: method.toUpperCase(),
    headers: { authorization: `Bearer ${secret}`, "idempotency-key": randomUUID() },
    body: fields ? JSON.stringify(Object.fromEntries(fields)) : undefined,
  };
}

/** Every operation of the OpenAPI document that has a caller. */
export const API_TRIALS: Trial[] = ENDPOINTS.filter((endpoint) => endpoint["x-access"]).flatMap((endpoint) => {
  const [method, route] = [endpoint.method.toUpperCase(), endpoint.path];
  return queriesOf(method, route).map((query) => ({
    method,
    route,
    query,
    prepare: (world) => requestOf(endpoint, world, query),
  }));
});
