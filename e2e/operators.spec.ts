import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { expect, type Page, test } from "@playwright/test";
import { formatDocument, withCheckDigits } from "@/lib/pix/document";
import { callAdmin, callApi, readDemo } from "./support/server";
import { newIntegrator, signIn } from "./support/sign-in";

const newDocument = () => withCheckDigits("CNPJ", String(Math.floor(1e11 + Math.random() * 9e11)));

async function newAccount(name = "Conta de teste", integrator?) {
  const tenant = integrator ?? (await newIntegrator("Tenant da escada"));
  const document = newDocument();
  const { id } = await callAdmin("POST", `/tenants/${tenant.tenantId}/accounts`, { name, document });
  await callAdmin("POST", `/accounts/${id}/credits`, { amount: 1000, reason: "Teste" }, { "idempotency-key": "one" });
  const api = (method, path, body?) =>
    callApi(tenant.secret, method, `/v1/accounts/${id}${path}`, body, { "idempotency-key": randomUUID() });
  const lookUp = () => api("GET", `/pix/key/${randomUUID()}@example.com`);
  const pay = () => api("POST", "/pix/out/async", { key: `${randomUUID()}@example.com`, amount: 12.5 });
  /** What a lookup and a payment get. */
  const answers = async () => [await lookUp(), await pay()].map(({ status, body }) => body.errorCode ?? status);
  return { ...tenant, id, api, lookUp, pay, answers };
}

async function open(page: Page, path: string) {
  await page.goto(path);
  await page.waitForLoadState("networkidle");
}

const button = (within, name) => within.getByRole("button", { name, exact: true });

/** Opens a dialog by its button, fills its fields by label, and confirms it. */
async function fillDialog(page: Page, opener, fields, confirm = opener) {
  await button(page, opener).click();
  const dialog = page.getByRole("dialog");
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label).fill(value);
  await button(dialog, confirm).click();
  await expect(dialog).toBeHidden();
}

test("an operator walks the whole ladder, and the API answers accordingly at each rung", async ({ page }) => {
  test.slow();
  const account = await newAccount("Varredura");
  const neighbour = await newAccount("Vizinha", account);
  const dialog = page.getByRole("dialog");
  const OPEN = [200, 202];
  await signIn(page, readDemo().operator);
  await open(page, `/admin/contas/${account.id}`);

  await test.step("a warning stops nothing", async () => {
    await account.lookUp();
    await fillDialog(page, "Advertir", { Motivo: "Consultas sem pagamento" });
    await expect(page.getByRole("region", { name: "Histórico de medidas" })).toContainText("1 consulta,");
    expect((await account.lookUp()).status).toBe(200);
  });

  await test.step("a tightening is backtested, then refuses", async () => {
    await page.getByRole("link", { name: "Apertar" }).click();
    await page.getByLabel("Consultas por dia").fill("1");
    await button(page, "Simular e revisar").click();
    await expect(dialog.getByRole("link", { name: "Varredura" })).toBeVisible();
    await dialog.getByLabel("Motivo").fill("Continuou");
    await button(dialog, "Apertar").click();
    await page.waitForURL(`/admin/contas/${account.id}`);
    expect((await account.lookUp()).body).toMatchObject({ details: { rule: "maxLookupsPerDay", limit: 1 } });
    expect(await neighbour.answers()).toEqual(OPEN);
  });

  await test.step("lifting it serves again", async () => {
    await fillDialog(page, "Retirar o aperto", { Motivo: "Parou" });
    expect((await account.lookUp()).status).toBe(200);
  });

  await test.step("suspending needs the name, and fails the payment that it said it would", async () => {
    // A payment waits while the institution's bucket is empty.
    const { tokens: _, ...size } = await callAdmin("GET", "/buckets/institution");
    const resize = (to) => callAdmin("PUT", "/buckets/institution", { ...size, ...to, reason: "Teste" });
    await resize({ refillPerMinute: 1 });
    try {
      await account.api("GET", `/pix/key/missing${randomUUID()}@example.com`);
      await resize({ capacity: 1, refillPerMinute: 1 });
      await account.pay();
      await button(page, "Suspender").click();
      await expect(dialog).toContainText(/1 pagamento ainda não enviado falha, e R\$\s12,50/);
      await dialog.getByLabel("Motivo").fill("Varredura de CPFs");
      await expect(button(dialog, "Suspender")).toBeDisabled();
      await dialog.getByLabel("para confirmar").fill(" varredura ");
      await button(dialog, "Suspender").click();
      await expect(page.getByText("Conta suspensa", { exact: true })).toBeVisible();
    } finally {
      await resize({});
    }
    await expect
      .poll(() => callAdmin("GET", `/accounts/${account.id}`))
      .toMatchObject({ available: 1000, reserved: 0 });
    expect(await account.answers()).toEqual(["forbidden", "forbidden"]);
    expect(await neighbour.answers()).toEqual(OPEN);
  });

  await test.step("reactivating records what was corrected", async () => {
    await fillDialog(page, "Reativar", { "O que foi corrigido": "Rotina removida" });
    expect((await account.api("GET", "/pix/out")).body.items).toMatchObject([
      { status: "FAILED", errorCode: "forbidden" },
    ]);
    expect(await account.answers()).toEqual(OPEN);
  });

  await test.step("a suspended tenant still reads, and a disabled one does nothing", async () => {
    await open(page, `/admin/tenants/${account.tenantId}`);
    const confirmed = { Motivo: "Reincidência", "para confirmar": "Tenant da escada" };
    await fillDialog(page, "Suspender", confirmed);
    expect(await neighbour.answers()).toEqual([200, "tenant_suspended"]);
    await fillDialog(page, "Desativar", confirmed);
    expect(await neighbour.answers()).toEqual(["tenant_disabled", "tenant_disabled"]);
    await expect(page.getByText("Tenant desativado", { exact: true })).toBeVisible();
    await fillDialog(page, "Reativar", { "O que foi corrigido": "Contrato revisto" });
    expect(await neighbour.answers()).toEqual(OPEN);
  });

  await test.step("the case file and the audit log tell all of it", async () => {
    await open(page, `/admin/tenants/${account.tenantId}/dossie`);
    await expect(page.getByRole("region", { name: "Histórico de medidas" }).getByText("operador@")).toHaveCount(8);
    await open(page, `/admin/auditoria?search=${account.id}&action=SUSPEND`);
    await button(page, "Suspensão").click();
    await expect(dialog.getByRole("row", { name: "status ACTIVE SUSPENDED" })).toBeVisible();
    await page.keyboard.press("Escape");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Exportar CSV" }).click(),
    ]);
    const [, ...rows] = (await readFile(await download.path(), "utf8")).trim().split("\r\n");
    expect(rows).toEqual([expect.stringContaining(";Varredura de CPFs;")]);
    await button(page, "Verificar a cadeia").click();
    await button(dialog, "Verificar").click();
    await expect(dialog).toContainText("Cadeia íntegra");
  });
});

test("the policy editor reads Brazilian numbers, and never overwrites another operator unseen", async ({ page }) => {
  const account = await newAccount();
  const path = `/accounts/${account.id}/policy`;
  const dialog = page.getByRole("dialog");
  async function save() {
    await button(page, "Simular e revisar").click();
    await dialog.getByLabel("Motivo").fill("Contrato novo");
    await button(dialog, "Salvar a política").click();
    await expect(dialog).toBeHidden();
  }
  await signIn(page, readDemo().operator);
  await open(page, `/admin/contas/${account.id}/politica`);
  await page.getByLabel("Consultas por dia").fill("1.000");
  await page.getByLabel("Taxa de falha · 5m").fill("0,45");
  await page.getByLabel("Taxa de falha · 1h").fill("30");
  await page.getByLabel("Consultas por pagamento · 1h").fill("4,5");
  await page.getByLabel("Contar consultas de PIX Out").selectOption("scheduled");
  await page.getByLabel("A partir de", { exact: true }).fill("2099-03-01T09:00");
  await button(page, "Simular e revisar").click();
  await expect(page.getByLabel("Taxa de falha · 1h")).toHaveAccessibleDescription(/Escreva com %/);
  await page.getByLabel("Taxa de falha · 1h").fill("30%");

  await callAdmin("PUT", path, { policy: { maxLookupsPerMinute: 77 }, reason: "Outra pessoa" });
  await save();
  await expect(page.getByText("Outra pessoa mudou isto")).toBeVisible();
  await expect(page.getByLabel("Consultas por minuto")).toHaveValue("77");
  expect((await callAdmin("GET", path)).policy).toEqual({ maxLookupsPerMinute: 77 });
  await save();
  expect((await callAdmin("GET", path)).policy).toEqual({
    maxLookupsPerMinute: 77,
    maxLookupsPerDay: 1000,
    enforceOnPixOut: "2099-03-01T12:00:00.000Z",
    windows: { "5m": { maxFailureRatio: 0.45 }, "1h": { maxUsageRatio: 4.5, maxFailureRatio: 0.3 } },
  });

  await signIn(page, account);
  await expect(page.getByRole("region", { name: "Avisos não lidos" })).toContainText("A partir de 01/03/2099 09:00");
});

test("a notice follows the integrator until it is acknowledged, even while suspended", async ({ page }) => {
  const account = await newAccount();
  await callAdmin("POST", `/tenants/${account.tenantId}/actions`, {
    action: "SUSPEND",
    reason: "Varredura de telefones",
  });
  const banner = page.getByRole("region", { name: "Avisos não lidos" });
  await signIn(page, account);
  for (const path of ["/balde", "/chaves"]) {
    await open(page, path);
    await expect(banner).toContainText("Varredura de telefones");
  }
  await button(banner, "Estou ciente").click();
  await expect(banner).toBeHidden();
  await open(page, "/avisos");
  await expect(page.getByRole("listitem").filter({ hasText: "Em vigor" })).toContainText(`ciente: ${account.email}`);
});

test("an integrator asks for a review, and reads the operator's reply", async ({ page }) => {
  const account = await newAccount("Folha");
  const dialog = page.getByRole("dialog");
  await signIn(page, account);
  await open(page, `/revisoes?conta=${account.id}`);
  await dialog.getByLabel("Caso de uso").fill("A folha dobrou");
  await dialog.getByLabel("Consultas por dia").fill("5.000");
  await button(dialog, "Enviar o pedido").click();
  await expect(page.getByText("Aguardando resposta")).toBeVisible();

  await signIn(page, readDemo().operator);
  await open(page, `/admin/contas/${account.id}`);
  await page.getByRole("link", { name: "Abrir o pedido" }).click();
  await expect(page.getByLabel("Consultas por dia")).toHaveValue("5.000");
  await page.getByLabel("Consultas por dia").fill("2.500");
  await fillDialog(page, "Simular e revisar", { Resposta: "Metade, por ora" }, "Aprovar");
  expect((await account.api("GET", "/pix/usage")).body.counts.maxLookupsPerDay.limit).toBe(2500);

  await signIn(page, account);
  await open(page, "/revisoes");
  await expect(page.getByRole("listitem").filter({ hasText: "Aprovado" })).toContainText("Metade, por ora");
});

test("an admin takes a new tenant from nothing to its first payment", async ({ page }) => {
  const dialog = page.getByRole("dialog");
  await signIn(page, readDemo().operator);
  await open(page, "/admin/tenants");
  await fillDialog(page, "Novo tenant", { Nome: "Tenant novo" }, "Criar");
  await page.waitForURL(/\/admin\/tenants\/ten_/);
  const tenantPage = page.url();
  await fillDialog(page, "Nova conta", { Nome: "Conta nova", "CPF ou CNPJ": formatDocument(newDocument()) }, "Criar");
  await page.waitForURL(/\/admin\/contas\/acc_/);
  const accountId = page.url().split("/").at(-1);
  await fillDialog(page, "Creditar", { "Valor em reais": "R$ 1.234,56", Motivo: "TED" });
  await button(page, "Alterar").click();
  await dialog.getByLabel("Tamanho").selectOption("centralBankCompany");
  await dialog.getByLabel("Motivo").fill("Folha");
  await button(dialog, "Salvar").click();
  await expect(page.getByText("1.000 de 1.000 fichas")).toBeVisible();

  await open(page, `${tenantPage}/acesso`);
  const login = { email: `${randomUUID()}@example.com`, password: randomUUID() };
  await fillDialog(
    page,
    "Novo usuário",
    { Nome: "Ana", "E-mail": login.email, "Senha inicial": login.password },
    "Criar",
  );
  await button(page, "Criar chave").click();
  await dialog.getByLabel("Nome").fill("Servidor");
  await button(dialog, "Criar").click();
  const secret = await page.getByTestId("secret").locator("pre").innerText();
  await button(dialog, "Concluir").click();
  const pay = () =>
    callApi(
      secret,
      "POST",
      `/v1/accounts/${accountId}/pix/out`,
      { key: "maria@sandbox.example", amount: 1234.56 },
      { "idempotency-key": "one" },
    );
  expect((await pay()).body.status).toBe("COMPLETED");
  await fillDialog(page, "Revogar", {}, "Revogar chave");
  expect((await pay()).status).toBe(401);
  await signIn(page, login);
  await expect(page.getByRole("link", { name: "Conta nova" })).toBeVisible();
});

test("a viewer made in the console can backtest and change nothing, and can be required a second factor", async ({
  page,
}) => {
  const account = await newAccount();
  const viewer = { email: `${randomUUID()}@example.com`, password: randomUUID() };
  await signIn(page, readDemo().operator);
  await open(page, "/admin/operadores");
  await fillDialog(
    page,
    "Novo operador",
    { Nome: "Leitora", "E-mail": viewer.email, "Senha inicial": viewer.password },
    "Criar",
  );

  await signIn(page, viewer);
  await open(page, `/admin/contas/${account.id}`);
  await expect(page.getByRole("heading", { name: "Medidas", exact: true })).toBeVisible();
  await expect(page.getByRole("button", { name: /Advertir|Suspender|Creditar|Alterar|Editar/ })).toHaveCount(0);
  await open(page, `/admin/contas/${account.id}/politica`);
  await button(page, "Simular e revisar").click();
  await expect(page.getByRole("dialog")).toContainText("simular, mas não salvar");

  const { items } = await callAdmin("GET", "/operators");
  await callAdmin("PATCH", `/operators/${items.find(({ email }) => email === viewer.email).id}`, {
    totpRequired: true,
  });
  await page.goto("/admin/auditoria");
  await expect(page).toHaveURL("/conta");
});
