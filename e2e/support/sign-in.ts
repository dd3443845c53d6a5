import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import { callAdmin } from "./server";

export async function submitLogin(page: Page, { email, password }) {
  await page.getByLabel("E-mail").fill(email);
  await page.getByLabel("Senha", { exact: true }).fill(password);
  await page.getByRole("button", { name: "Entrar", exact: true }).click();
}

/** Signs in as a person would, in place of whoever was signed in. */
export async function signIn(page: Page, login) {
  await page.context().clearCookies({ name: "balde.session" });
  await page.goto("/login");
  await submitLogin(page, login);
  await page.waitForURL((url) => url.pathname !== "/login");
}

/** A tenant of the test's own, with a user and an API key. */
export async function newIntegrator(name = "Tenant de teste") {
  const { id: tenantId } = await callAdmin("POST", "/tenants", { name });
  const login = { email: `${randomUUID()}@example.com`, password: randomUUID() };
  const { id: userId } = await callAdmin("POST", `/tenants/${tenantId}/users`, { ...login, name });
  const { id: keyId, secret } = await callAdmin("POST", `/tenants/${tenantId}/api-keys`, { name });
  return { tenantId, userId, keyId, secret, ...login };
}
