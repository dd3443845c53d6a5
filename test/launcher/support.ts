import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { runProgram } from "@/lib/launcher/run-program";
import { freshCnpj } from "../support/admin";
import { spawnBalde, startInstance } from "../support/instance";
import { TEST_SETTINGS } from "../support/settings";

export const NOBODY = { uid: 65_534, gid: 65_534 };

export const runBalde = (args: string[], settings, options?) => spawnBalde(args, settings, options).ended;

/** An instance on the embedded database of that folder, with its generated secret and no demo. */
export const startEmbedded = (BALDE_DATA_DIR: string, settings = {}) =>
  startInstance({ DATABASE_URL: undefined, BALDE_SECRET: undefined, BALDE_DATA_DIR, ...settings });

export const pidFileOf = (dataDirectory: string) => join(dataDirectory, "postgres/postmaster.pid");

export const isPostgresRunning = (dataDirectory: string) => existsSync(pidFileOf(dataDirectory));

export function postgresOf(dataDirectory: string) {
  const [pid, , , , socketDirectory, tcpAddress] = readFileSync(pidFileOf(dataDirectory), "utf8").split("\n");
  return { pid: Number(pid), socketDirectory, tcpAddress };
}

export const readiness = async ({ url }) => (await fetch(`${url}/api/health/ready`)).status;

export async function request({ url }, secret: string, path: string, init = {}) {
  const response = await fetch(url + path, {
    ...init,
    headers: { authorization: `Bearer ${secret}`, ...init.headers },
    body: JSON.stringify(init.body),
    redirect: "manual",
  });
  return { status: response.status, headers: response.headers, body: await response.json() };
}

/** An account with R$ 100, made over HTTP because the database is not this process's. `ask` calls its routes. */
export async function createAccount(instance) {
  const create = async (path, body, headers?) => {
    const init = { method: "POST", body, headers };
    const answer = await request(instance, TEST_SETTINGS.BALDE_OPERATOR_TOKEN, `/v1/admin${path}`, init);
    expect(answer).toMatchObject({ status: 201 });
    return answer.body;
  };
  const tenant = await create("/tenants", { name: "Loja" });
  const { id } = await create(`/tenants/${tenant.id}/accounts`, { name: "Caixa", document: freshCnpj() });
  const { secret } = await create(`/tenants/${tenant.id}/api-keys`, { name: "Servidor" });
  await create(`/accounts/${id}/credits`, { amount: 100, reason: "Opening balance" }, { "idempotency-key": "first" });
  return { id, secret, ask: (on, path: string, init?) => request(on, secret, `/v1/accounts/${id}${path}`, init) };
}

export type Account = Awaited<ReturnType<typeof createAccount>>;

export const payment = (key: string, amount: number) => ({
  method: "POST",
  headers: { "idempotency-key": `${key}-${amount}` },
  body: { key, amount },
});

async function signIn(url: string, email: string, password: string) {
  const cookiesOf = (response) =>
    response.headers
      .getSetCookie()
      .map((cookie) => cookie.split(";")[0])
      .join("; ");
  const csrf = await fetch(`${url}/api/auth/csrf`);
  const answer = await fetch(`${url}/api/auth/callback/credentials`, {
    method: "POST",
    headers: { cookie: cookiesOf(csrf) },
    body: new URLSearchParams({ ...(await csrf.json()), email, password }),
    redirect: "manual",
  });
  return cookiesOf(answer);
}

/** Does what a newcomer does with the first start's output: runs the printed curl, then signs in with each login. */
export async function expectWorkingDemo({ url, output }) {
  const [command] = output().match(/curl .*/);
  const answer = await runProgram("sh", ["-c", `${command} --silent --fail`]);
  expect(JSON.parse(answer)).toHaveProperty("ownerName");

  for (const [who, path] of [
    ["Integrator", "/balde"],
    ["Operator", "/admin"],
  ]) {
    const [, email, password] = output().match(new RegExp(`${who} +(\\S+) +(\\S+)`));
    const page = await fetch(url + path, {
      headers: { cookie: await signIn(url, email, password) },
      redirect: "manual",
    });
    expect(page.status, path).toBe(200);
    const [script] = (await page.text()).match(/\/_next\/static\/[^"]+\.js/);
    expect((await fetch(url + script)).status).toBe(200);
  }
}
