import { randomUUID } from "node:crypto";
import { expect, test } from "@playwright/test";
import { open, shownSecret } from "./support/dialogs";
import { callAdmin, callApi } from "./support/server";
import { newIntegrator, signIn } from "./support/sign-in";

test("an API key is created, rotated and revoked, and each change holds at once", async ({ page }) => {
  const integrator = await newIntegrator();
  const account = { name: "Loja", document: "11.222.333/0001-81" };
  const { id: accountId } = await callAdmin("POST", `/tenants/${integrator.tenantId}/accounts`, account);
  const status = async (secret) => (await callApi(secret, "GET", `/v1/accounts/${accountId}/balance`)).status;
  await signIn(page, integrator);
  await page.goto("/chaves");

  let dialog = await open(page, "Criar chave");
  await dialog.getByLabel("Nome").fill("Relatórios");
  await dialog.getByLabel("Conta").selectOption("Loja");
  await dialog.getByLabel("Somente leitura").check();
  await dialog.getByRole("button", { name: "Criar" }).click();
  const first = await shownSecret(dialog);
  const row = page.getByRole("row", { name: /Relatórios.*Loja.*Somente leitura/ });
  expect(await status(first)).toBe(200);

  dialog = await open(page, "Trocar", row);
  await dialog.getByLabel("O segredo atual continua valendo").selectOption("Não: encerrar agora");
  await dialog.getByRole("button", { name: "Gerar novo segredo" }).click();
  const second = await shownSecret(dialog);
  await expect(row).toContainText(`bk_…${second.slice(-4)}`);
  expect([await status(first), await status(second)]).toEqual([401, 200]);

  dialog = await open(page, "Revogar", row);
  await dialog.getByRole("button", { name: "Revogar chave" }).click();
  await expect(page.getByRole("row")).toHaveCount(2);
  expect(await status(second)).toBe(401);
});

test("someone joins by a link that works once, and is signed out when removed", async ({ page, browser, baseURL }) => {
  const email = `${randomUUID()}@example.com`;
  await signIn(page, await newIntegrator("Padaria Aurora"));
  await page.goto("/equipe");
  let dialog = await open(page, "Convidar");
  await dialog.getByLabel("E-mail").fill(email.toUpperCase());
  await dialog.getByRole("button", { name: "Criar link" }).click();
  const link = await shownSecret(dialog);
  await expect(page.getByRole("table", { name: "Convites em aberto" })).toContainText(email);

  const guest = await browser.newPage({ baseURL });
  await guest.goto(link, { waitUntil: "networkidle" });
  await expect(guest.getByRole("heading", { name: "Entre na equipe de Padaria Aurora" })).toBeVisible();
  await guest.getByLabel("Seu nome").fill("Nova pessoa");
  await guest.getByLabel("Senha", { exact: true }).fill("uma senha bem comprida");
  await guest.getByLabel("Repita a senha").fill("uma senha bem comprida");
  await guest.getByRole("button", { name: "Entrar na equipe" }).click();
  await guest.waitForURL("**/balde");
  await guest.goto(link);
  await expect(guest.getByRole("heading", { name: "Este convite não vale mais" })).toBeVisible();

  await page.reload();
  dialog = await open(page, "Remover", page.getByRole("row", { name: /Nova pessoa/ }));
  await dialog.getByRole("button", { name: "Remover da equipe" }).click();
  await expect(page.getByText(email)).toHaveCount(0);
  await guest.goto("/equipe");
  await expect(guest).toHaveURL(/\/login/);
  await guest.close();
});
