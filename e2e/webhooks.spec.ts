import { test as base, expect } from "@playwright/test";
import { type Receiver, startReceiver, verifies } from "@/test/support/receiver";
import { open, shownSecret } from "./support/dialogs";
import { callAdmin, callApi } from "./support/server";
import { newIntegrator, signIn } from "./support/sign-in";

const test = base.extend<{ receiver: Receiver }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async receiver({}, provide) {
    const receiver = await startReceiver();
    await provide(receiver);
    await receiver.close();
  },
});

test("an endpoint is added, tested, debugged, rotated, edited and deleted", async ({ page, receiver }) => {
  await signIn(page, await newIntegrator());
  await page.goto("/webhooks");
  let dialog = await open(page, "Adicionar endpoint");
  await dialog.getByLabel("URL").fill("https://10.0.0.1/hook");
  await dialog.getByLabel("pix.out.failed").check();
  await dialog.getByRole("button", { name: "Adicionar" }).click();
  await expect(dialog.getByText("Esse endereço não é público")).toBeVisible();
  await expect(dialog.getByLabel("pix.out.failed")).toBeChecked();
  await dialog.getByLabel("URL").fill(receiver.url);
  await dialog.getByRole("button", { name: "Adicionar" }).click();
  receiver.secret = await shownSecret(dialog);

  await page.getByRole("link", { name: receiver.url }).click();
  receiver.answer = () => ({ status: 200, body: "<b>thanks</b>" });
  await page.getByRole("button", { name: "Enviar evento de teste" }).click();
  await expect(page.getByRole("row", { name: /webhook\.test.*Entregue/ })).toBeVisible();
  expect(receiver.events()).toHaveLength(1);

  dialog = await open(page, "Trocar segredo");
  await dialog.getByRole("button", { name: "Gerar novo segredo" }).click();
  const nextSecret = await shownSecret(dialog);
  await expect(page.getByText("O segredo anterior também assina até")).toBeVisible();

  await page.getByRole("link", { name: "Tentativas" }).click();
  await page
    .getByRole("row", { name: /HTTP 200.*<b>thanks<\/b>/ })
    .getByRole("link")
    .click();
  await page.getByRole("button", { name: "Reenviar", exact: true }).click();
  await expect(page.getByText("HTTP 200")).toHaveCount(2);
  expect([receiver.secret, nextSecret].map((secret) => verifies(secret, receiver.requests[1]))).toEqual([true, true]);

  await page.getByRole("link", { name: "Endpoint" }).click();
  dialog = await open(page, "Editar");
  await dialog.getByLabel("pix.out.failed").uncheck();
  await dialog.getByRole("button", { name: "Salvar" }).click();
  await expect(page.getByText("Todos, inclusive os tipos")).toBeVisible();

  dialog = await open(page, "Excluir");
  await dialog.getByRole("button", { name: "Excluir endpoint" }).click();
  await expect(page.getByText("Nenhum endpoint ainda")).toBeVisible();
});

test("an endpoint that is gone says so, and loses nothing", async ({ page, receiver, baseURL }) => {
  const integrator = await newIntegrator();
  const id = await receiver.subscribe(baseURL, integrator.secret);
  const changePolicy = (maxLookupsPerDay) =>
    callAdmin("PUT", `/tenants/${integrator.tenantId}/policy`, { policy: { maxLookupsPerDay }, reason: "Teste" });
  receiver.answer = () => 410;
  await changePolicy(600);
  await signIn(page, integrator);
  await page.goto(`/webhooks/${id}`);
  await expect(page.getByText("o endpoint respondeu 410")).toBeVisible();
  await changePolicy(700);
  await expect(page.getByRole("row", { name: /Guardado/ })).toHaveCount(2);

  receiver.answer = () => 200;
  await page.getByRole("button", { name: "Reativar" }).click();
  await expect(page.getByRole("row", { name: /Entregue/ })).toHaveCount(2);

  const dialog = await open(page, "Reenviar desde…");
  await dialog.getByLabel("Só os que não foram entregues").uncheck();
  await dialog.getByRole("button", { name: "Reenviar" }).click();
  await expect(page.getByText("2 eventos serão reenviados.", { exact: true })).toBeVisible();
  await expect.poll(() => receiver.requests.length).toBe(5);

  await signIn(page, await newIntegrator());
  for (const path of ["", "/tentativas", `/eventos/${receiver.events()[0].id}`]) {
    expect((await page.goto(`/webhooks/${id}${path}`)).status()).toBe(404);
  }
  await callApi(integrator.secret, "DELETE", `/v1/webhooks/${id}`);
});
