import { randomUUID } from "node:crypto";
import { expect, test } from "@playwright/test";
import { TOTP } from "otpauth";
import { visit } from "./support/pages";
import { callAdmin } from "./support/server";
import { newIntegrator, signIn, submitLogin } from "./support/sign-in";

for (const host of ["127.0.0.1", "localhost"]) {
  test(`signing in through ${host} leads to the wanted page, and signing out ends the session`, async ({
    page,
    context,
    baseURL,
  }) => {
    const origin = baseURL.replace("127.0.0.1", host);
    const user = await newIntegrator();
    await page.goto(`${origin}/balde?window=7d`);
    await submitLogin(page, { email: user.email, password: "errada" });
    await expect(page.getByText("E-mail ou senha incorretos.")).toBeVisible();
    await expect(page.getByLabel("E-mail")).toHaveValue(user.email);
    await submitLogin(page, { ...user, email: user.email.toUpperCase() });
    await expect(page).toHaveURL(`${origin}/balde?window=7d`);

    const cookies = await context.cookies();
    expect(cookies.find(({ name }) => name === "balde.session")).toMatchObject({ httpOnly: true, sameSite: "Lax" });
    await visit(page, page.url());
    await page.getByRole("button", { name: "Sair" }).click();
    await expect(page).toHaveURL(`${origin}/login`);
    await context.addCookies(cookies);
    await page.goto(`${origin}/balde`);
    await expect(page).toHaveURL(/\/login/);
  });
}

test("an open screen leaves for the sign-in page when its user is removed", async ({ page }) => {
  const user = await newIntegrator();
  await signIn(page, user);
  await expect(page).toHaveURL("/balde");
  await callAdmin("DELETE", `/tenants/${user.tenantId}/users/${user.userId}`, { reason: "Saiu da empresa" });
  await expect(page).toHaveURL(/\/login/);
});

test("pages carry the security headers, with a new script nonce each time", async ({ request }) => {
  const [first, second] = [(await request.get("/login")).headers(), (await request.get("/login")).headers()];
  expect(first).toMatchObject({
    "x-frame-options": "DENY",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
  });
  expect(first["content-security-policy"]).toMatch(/script-src 'nonce-[^']+' 'strict-dynamic'/);
  expect(first["content-security-policy"]).not.toBe(second["content-security-policy"]);
});

test("a password is changed, and each mistake is told beside its field", async ({ page }) => {
  const user = await newIntegrator();
  const password = randomUUID();
  await signIn(page, user);
  await page.goto("/conta");
  const submit = page.getByRole("button", { name: "Trocar a senha" });
  const [current, next] = [page.getByLabel("Senha atual"), page.getByLabel("Nova senha", { exact: true })];
  await current.fill("errada");
  await next.fill("curta");
  await submit.click();
  await expect(next).toHaveAccessibleDescription(/Use pelo menos \d+ caracteres/);
  await expect(next).toBeFocused();
  await next.fill(password);
  await page.getByLabel("Repita a nova senha").fill(password);
  await submit.click();
  await expect(current).toHaveAccessibleDescription("Senha incorreta.");
  await current.fill(user.password);
  await submit.click();
  await expect(page.getByText("Senha trocada.", { exact: true })).toBeVisible();
  await signIn(page, { ...user, password });
});

test("an operator who must have a second factor sets it up before anything else, then signs in with it", async ({
  page,
}) => {
  const login = { email: `${randomUUID()}@example.com`, password: randomUUID() };
  const { id } = await callAdmin("POST", "/operators", { ...login, name: "Plantão", role: "viewer", reason: "Teste" });
  await callAdmin("PATCH", `/operators/${id}`, { totpRequired: true, reason: "Teste" });
  await signIn(page, login);
  await visit(page, "/admin/contas");
  await expect(page).toHaveURL("/conta");

  await page.getByRole("button", { name: "Configurar" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Senha atual").fill(login.password);
  await dialog.getByRole("button", { name: "Continuar" }).click();
  await expect(dialog.getByRole("img", { name: /QR code/ })).toBeVisible();
  const app = new TOTP({ secret: await dialog.locator("pre").textContent() });
  await dialog.getByLabel("Código de verificação").fill(app.generate());
  await dialog.getByRole("button", { name: "Ativar" }).click();
  await expect(dialog.getByTestId("secret")).toContainText(/\w{4}-\w{4}-\w{4}/);
  await dialog.getByRole("button", { name: "Concluir" }).click();

  await page.getByRole("button", { name: "Sair" }).click();
  await submitLogin(page, login);
  await page.getByLabel("Código de verificação").fill(app.generate({ timestamp: Date.now() + 30_000 }));
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/admin");
});
