import { randomInt } from "node:crypto";
import { expect, test } from "@playwright/test";
import { withCheckDigits } from "@/lib/pix/document";
import { SANDBOX_AMOUNTS_CENTS, SANDBOX_KEYS, SANDBOX_PARTIAL_BIGPIX_CENTS } from "@/lib/providers/sandbox/catalogue";
import { open } from "./support/dialogs";
import { callAdmin, callApi } from "./support/server";
import { newIntegrator, signIn } from "./support/sign-in";

const reason = "Teste";

async function payer() {
  const integrator = await newIntegrator();
  const document = withCheckDigits("CNPJ", String(randomInt(1e11, 1e12)));
  const { id } = await callAdmin("POST", `/tenants/${integrator.tenantId}/accounts`, { name: "Loja", document });
  await callAdmin("POST", `/accounts/${id}/credits`, { amount: 50_000, reason }, { "idempotency-key": "1" });
  async function pay(route, externalId, cents, key: string = SANDBOX_KEYS.found) {
    const headers = { "idempotency-key": externalId };
    const path = `/v1/accounts/${id}/pix/${route}`;
    return (await callApi(integrator.secret, "POST", path, { key, amount: cents / 100 }, headers)).body;
  }
  return { ...integrator, accountId: id, document, pay };
}

test("a payment is found by any of its ids, and says whether it is safe to resend", async ({ page }) => {
  const { pay, ...login } = await payer();
  const paid = await pay("out", "pedido-1", 1999);
  await pay("out", "pedido-2", SANDBOX_AMOUNTS_CENTS.failed);
  await pay("out/bigpix", "pedido-3", SANDBOX_PARTIAL_BIGPIX_CENTS);
  await signIn(page, login);

  for (const id of ["pedido-1", paid.transactionId, paid.endToEndId]) {
    await page.goto("/pagamentos");
    // Typing does nothing until the page's script has loaded.
    await expect(async () => {
      await page.getByRole("searchbox").clear();
      await page.getByRole("searchbox").fill(` ${id} `);
      await expect(page).toHaveURL(/search=/, { timeout: 3000 });
    }).toPass();
    await expect(page.getByRole("table").getByRole("link")).toHaveText(["pedido-1"]);
  }
  for (const [name, answer] of [
    ["pedido-1", "Não. Ele já foi pago."],
    ["pedido-2", "Sim. Nenhum dinheiro saiu."],
    ["pedido-3", "Só o que falta: R$ 400,01."],
  ]) {
    await page.goto("/pagamentos");
    await page.getByRole("link", { name }).click();
    await expect(page.getByRole("region", { name: "É seguro reenviar?" })).toContainText(answer);
    await expect(page.getByRole("region", { name: "Linha do tempo" })).toContainText("Transferência enviada");
    await expect(page.getByRole("button", { name: "Cancelar pagamento" })).toHaveCount(0);
  }

  await page.goto("/pagamentos/extrato");
  await expect(page.getByRole("row").nth(1)).toContainText("R$ 19.980,01");
  await expect(page.getByRole("row").last()).toContainText(/Crédito.*\+R\$\s50\.000,00/);

  await signIn(page, await newIntegrator());
  for (const path of [
    `/${paid.transactionId}`,
    `?accountId=${login.accountId}`,
    `/extrato?accountId=${login.accountId}`,
  ]) {
    expect((await page.goto(`/pagamentos${path}`)).status()).toBe(404);
  }
});

test("a waiting payment says what it waits for, and cancelling it releases its amount", async ({ page }) => {
  const { pay, ...login } = await payer();
  // The first payment takes the only token and fails, which closes the bucket for minutes.
  await callAdmin("PUT", `/buckets/${login.document}`, { capacity: 1, refillPerMinute: 1, reason });
  await pay("out/async", "primeiro", SANDBOX_AMOUNTS_CENTS.failed, SANDBOX_KEYS.slow);
  const waiting = await pay("out/async", "na-fila", 25_000);
  await signIn(page, login);
  await page.goto(`/pagamentos/${waiting.transactionId}`);
  await expect(page.getByText("O balde do pagador está vazio")).toBeVisible();
  const resend = page.getByRole("region", { name: "É seguro reenviar?" });
  await expect(resend).toContainText("Ainda não.");

  const dialog = await open(page, "Cancelar pagamento");
  await dialog.getByRole("button", { name: "Sim, não pagar" }).click();
  await expect(resend).toContainText("Sim. Nenhum dinheiro saiu.");
  await expect(page.getByText("Cancelado, com o valor liberado")).toBeVisible();
  const balance = async () => (await callApi(login.secret, "GET", "/v1/balance")).body;
  await expect.poll(balance).toEqual({ available: 50_000, reserved: 0 });
});
