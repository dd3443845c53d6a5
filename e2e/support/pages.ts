import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { expect, type Page } from "@playwright/test";
import { withCheckDigits } from "@/lib/pix/document";
import { startReceiver } from "@/test/support/receiver";
import { callAdmin, callApi } from "./server";
import { newIntegrator } from "./sign-in";

/** Read from the source tree, so that a new page or route is covered without anyone remembering to list it. */
export function routesOf(folder: string, file: "page.tsx" | "route.ts") {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => basename(path) === file)
    .map((path) => dirname(`${folder}/${path}`).replace(/^app|\/\(\w+\)/g, "") || "/")
    .sort();
}

export function fillRoute(route: string, ids: Record<string, string>) {
  return route.replace(/\[(\w+)\]/g, (_, name) => {
    if (!ids[name]) throw new Error(`${route} needs furnishedTenant() to make a ${name}`);
    return ids[name];
  });
}

/** Opens a page and waits for its scripts. */
export async function visit(page: Page, path: string) {
  const response = await page.goto(path);
  // Next adds this element once the page is interactive.
  await page.locator("next-route-announcer").waitFor({ state: "attached" });
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  return response;
}

/** A tenant with one account, and a way to call the API in that account's name. */
export async function tenantWithAccount(name = "Conta de teste", policy?: object) {
  const tenant = await newIntegrator(name);
  const document = withCheckDigits("CNPJ", randomUUID().replaceAll("-", "").slice(0, 12).toUpperCase());
  const { id: accountId } = await callAdmin("POST", `/tenants/${tenant.tenantId}/accounts`, { name, document });
  await callAdmin(
    "POST",
    `/accounts/${accountId}/credits`,
    { amount: 1000, reason: name },
    { "idempotency-key": "opening" },
  );
  if (policy) await callAdmin("PUT", `/accounts/${accountId}/policy`, { policy, reason: name });
  const lookUp = (key = `${randomUUID()}@example.com`) =>
    callApi(tenant.secret, "GET", `/v1/accounts/${accountId}/pix/key/${encodeURIComponent(key)}`);
  return { ...tenant, accountId, document, lookUp };
}

/** A tenant with one of everything that a page can show, each carrying `mark` wherever it has a text. */
export async function furnishedTenant(mark: string) {
  const receiver = await startReceiver();
  const tenant = await tenantWithAccount(mark, { maxLookupsPerDay: 2 });
  const { accountId, secret } = tenant;
  async function call(method: string, path: string, body?: object) {
    const answer = await callApi(secret, method, `/v1${path}`, body, { "idempotency-key": mark });
    expect(answer.status, `${path}: ${JSON.stringify(answer.body)}`).toBeLessThan(300);
    return answer.body;
  }
  const webhook = await call("POST", "/webhooks", { url: receiver.url, description: mark });
  const payment = await call("POST", `/accounts/${accountId}/pix/out`, { key: `pago@${mark}.example`, amount: 10 });
  for (const name of ["um", `missing-${randomUUID()}`, "recusada"]) await tenant.lookUp(`${name}@${mark}.example`);
  const review = await call("POST", `/accounts/${accountId}/policy-reviews`, {
    message: mark,
    limits: { maxLookupsPerDay: 9 },
  });
  const invitation = await call("POST", "/team/invitations", { email: `${randomUUID()}@${mark}.example` });
  const deadline = new Date(Date.now() + 86_400_000).toISOString();
  await callAdmin("POST", `/accounts/${accountId}/actions`, { action: "WARN", reason: mark, deadline });
  const ids = {
    tenantId: tenant.tenantId,
    userId: tenant.userId,
    keyId: (await call("POST", "/api-keys", { name: mark })).id,
    accountId,
    webhookId: webhook.id,
    eventId: (await call("GET", `/webhooks/${webhook.id}/events`)).items[0].id,
    transactionId: payment.transactionId,
    reviewId: review.id,
    noticeId: (await call("GET", "/notices")).items[0].id,
    invitationId: invitation.id,
    token: basename(invitation.path),
  };
  async function close() {
    await callApi(secret, "DELETE", `/v1/webhooks/${webhook.id}`);
    await receiver.close();
  }
  return { ...tenant, ids, webhookUrl: receiver.url, close };
}
