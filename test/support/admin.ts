import { randomInt, randomUUID } from "node:crypto";
import { authenticateApiKey } from "@/lib/auth/api-key";
import { BOOTSTRAP_OPERATOR } from "@/lib/auth/operator-token";
import { applyAction, newActionSchema } from "@/lib/enforcement/apply-action";
import { createOperator } from "@/lib/operators/operators";
import { setClock as freezeClock } from "@/lib/operators/set-clock";
import { createToken } from "@/lib/operators/tokens";
import { withCheckDigits } from "@/lib/pix/document";
import { readClock } from "@/lib/platform/clock";
import { setBucket as resizeBucket } from "@/lib/policies/bucket-sizes";
import { FLEET } from "@/lib/policies/read-policy";
import { setPolicy as replacePolicy } from "@/lib/policies/set-policy";
import { createApiKey } from "@/lib/tenants/api-keys";
import { createAccount } from "@/lib/tenants/create-account";
import { createTenant } from "@/lib/tenants/create-tenant";
import { creditAccount } from "@/lib/tenants/credit-account";
import { createUser } from "@/lib/tenants/users";
import { TEST_SETTINGS } from "./settings";

export const ADMIN = BOOTSTRAP_OPERATOR;
export const ADMIN_TOKEN = TEST_SETTINGS.BALDE_OPERATOR_TOKEN;
export const PASSWORD = "a password for tests";

const reason = "Set up by a test";

export const freshCnpj = () => withCheckDigits("CNPJ", String(randomInt(1e11, 1e12)));
export const freshCpf = () => withCheckDigits("CPF", `12${randomInt(1e6, 1e7)}`);

/** "fleet", or a tenant's or an account's id. */
const levelOf = (id: string) =>
  (id === "fleet" ? FLEET : { type: id.startsWith("ten_") ? "tenant" : "account", id }) as never;

export const newTenant = async (name = "Tenant") => (await createTenant(ADMIN, { name })).id;

export const newKey = async (tenantId: string, options = {}) =>
  (await createApiKey(ADMIN, tenantId, { name: "Key", ...options })).secret;

type AccountOptions = {
  tenantId?: string;
  name?: string;
  document?: string;
  acceptance?: "SYNC" | "ASYNC";
  policy?: object;
  /** The payer's capacity, or its capacity and refill. */
  bucket?: number | [number, number];
  /** Reais. */
  balance?: number;
  /** Binds the key to the account. */
  bound?: boolean;
};

/** An account with a key, in a new tenant and with a new CNPJ unless given others. */
export async function newAccount(options: AccountOptions = {}) {
  const { name = "Account", document = freshCnpj(), acceptance, policy, bucket, balance, bound } = options;
  const tenantId = options.tenantId ?? (await newTenant());
  const { id: accountId } = await createAccount(ADMIN, tenantId, { name, document, acceptance });
  const key = await newKey(tenantId, { accountId: bound ? accountId : null });
  if (policy) await setPolicy(accountId, policy);
  if (bucket) await setBucket(document, ...([bucket].flat() as [number, number]));
  if (balance) await credit(accountId, balance);
  return { tenantId, accountId, document, key };
}

/** The actor that a key stands for, with its tenant's status as it is now. */
export const actorOf = (key: string) => authenticateApiKey(key);

export async function newUser(tenantId: string, email = `${randomUUID()}@example.com`) {
  const { id } = await createUser(ADMIN, tenantId, { email, name: "User", password: PASSWORD });
  return { id, email, password: PASSWORD };
}

export async function newOperator(role: "viewer" | "operator" | "admin", email = `${randomUUID()}@example.com`) {
  const { id } = await createOperator(ADMIN, { email, name: "Operator", password: PASSWORD, role });
  const { secret } = await createToken(ADMIN, { operatorId: id, name: "Token" });
  return { id, email, password: PASSWORD, token: secret };
}

export const setPolicy = (id: string, policy: object) => replacePolicy(ADMIN, levelOf(id), { policy, reason });

/** `owner` is a document or "institution". */
export const setBucket = (owner: string, capacity: number, refillPerMinute = 2) =>
  resizeBucket(ADMIN, owner, { capacity, refillPerMinute, reason });

export const credit = (accountId: string, reais: number) =>
  creditAccount(ADMIN, accountId, { amountCents: Math.round(reais * 100), reason, idempotencyKey: randomUUID() });

export const act = (id: string, action: string, fields = {}) =>
  applyAction(ADMIN, levelOf(id), newActionSchema.parse({ action, reason, ...fields }));

/** Freezes the clock of the whole database, which never goes back. Returns epoch milliseconds. */
export async function setClock(now: Date | string | number) {
  await freezeClock(ADMIN, { now: new Date(now) });
  return new Date(now).getTime();
}

export const advance = async (ms: number) => setClock((await readClock()).getTime() + ms);

type CallOptions = {
  /** Default: the operator token. Null sends none. */
  token?: string | null;
  /** Default: POST with a body, GET without. */
  method?: string;
  params?: Record<string, string | string[]>;
  query?: Record<string, string | number | boolean>;
  body?: unknown;
  headers?: Record<string, string>;
};

/** Calls a route's handler in this process. `body` is the answer's JSON, or its text if it is not JSON. */
export async function call(
  handler,
  { token = ADMIN_TOKEN, method, params = {}, query, body, headers }: CallOptions = {},
) {
  const path = handler.spec.path.replace(/\{(\w+)\}/g, (_, name) =>
    [params[name]].flat().map(encodeURIComponent).join("/"),
  );
  const request = new Request(`http://localhost${path}?${new URLSearchParams(query as Record<string, string>)}`, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: { ...(token ? { authorization: `Bearer ${token}` } : {}), ...headers },
    body: body === undefined || typeof body === "string" ? (body as string) : JSON.stringify(body),
  });
  const response: Response = await handler(request, { params: Promise.resolve(params) });
  const isJson = response.headers.get("content-type")?.includes("json");
  return {
    status: response.status,
    headers: response.headers,
    body: await (isJson ? response.json() : response.text()),
  };
}
