import { randomInt } from "node:crypto";
import { expect, test } from "@playwright/test";
import { formatDocument, withCheckDigits } from "@/lib/pix/document";
import { foundKey } from "@/lib/providers/sandbox/catalogue";
import { open } from "./support/dialogs";
import { visit } from "./support/pages";
import { callAdmin, callApi, readDemo } from "./support/server";
import { newIntegrator, signIn } from "./support/sign-in";

/** A new account that has just walked twenty consecutive CPFs. */
async function newScanner() {
  const document = withCheckDigits("CNPJ", String(randomInt(1e11, 1e12)));
  const name = `Varredura ${randomInt(1e9)}`;
  const { tenantId, secret } = await newIntegrator();
  const { id } = await callAdmin("POST", `/tenants/${tenantId}/accounts`, { name, document });
  for (let n = 0; n < 20; n++) await callApi(secret, "GET", `/v1/accounts/${id}/pix/key/${foundKey("CPF", n)}`);
  return { id, name, document };
}

test.beforeEach(({ page }) => signIn(page, readDemo().operator));

test("a scan appears in the open queue by itself, and can be dismissed with a note and reopened", async ({ page }) => {
  await page.goto("/admin/fila?kind=RANGE_WALK");
  const scanner = await newScanner();
  const item = page.getByRole("listitem", { name: scanner.name });
  await expect(item).toContainText("20 de 20 chaves ficaram sem pagamento e caem em uma só faixa", { timeout: 90_000 });

  const dialog = page.getByRole("dialog");
  const leavesTheList = async () => {
    // An open dialog hides the whole list from these locators.
    await expect(dialog).toBeHidden();
    await expect(item).toBeHidden();
  };
  await item.getByRole("button", { name: "Descartar" }).click();
  await dialog.getByRole("button", { name: "Descartar" }).click();
  await expect(dialog).toContainText("Preencha este campo.");
  await dialog.getByLabel("Nota").fill("Teste combinado <b>antes</b>");
  await dialog.getByRole("button", { name: "Descartar" }).click();
  await leavesTheList();

  await page.getByRole("radio", { name: "Descartados" }).click();
  await expect(item).toContainText("Teste combinado <b>antes</b>");
  await item.getByRole("button", { name: "Reabrir" }).click();
  await dialog.getByLabel("Nota").fill("Não era teste");
  await dialog.getByRole("button", { name: "Reabrir" }).click();
  await leavesTheList();

  await page.getByRole("radio", { name: "Abertos" }).click();
  await item.getByRole("button", { name: "Adiar" }).click();
  await dialog.getByLabel("Por quanto tempo").selectOption("3");
  await dialog.getByLabel("Nota").fill("Perguntei ao integrador");
  await dialog.getByRole("button", { name: "Adiar" }).click();
  await leavesTheList();
  const { items } = await callAdmin("GET", `/audit?targetId=${scanner.id}`);
  expect(items.slice(0, 3).map(({ action }) => action)).toEqual(["signal.snooze", "signal.reopen", "signal.dismiss"]);
});

test("a note being typed survives its signal leaving the queue", async ({ page }) => {
  const scanner = await newScanner();
  await page.goto(`/admin/fila?kind=RANGE_WALK&search=${scanner.id}`);
  const item = page.getByRole("listitem", { name: scanner.name, includeHidden: true });
  await expect(item).toBeVisible({ timeout: 90_000 });
  await page.clock.install();
  await visit(page, page.url());
  const dialog = await open(page, "Descartar");
  await dialog.getByLabel("Nota").fill("Ainda escrevendo");
  const { items } = await callAdmin("GET", `/signals?kind=RANGE_WALK&search=${scanner.id}`);
  await callAdmin("POST", `/signals/${items[0].signals[0].id}/reviews`, { action: "DISMISS", note: "Outra pessoa" });

  const refresh = page.waitForRequest((request) => request.url().includes("_rsc="), { timeout: 3000 });
  await page.clock.runFor(11_000);
  await expect(refresh).rejects.toThrow();
  await expect(dialog.getByLabel("Nota")).toHaveValue("Ainda escrevendo");
  await page.keyboard.press("Escape");
  await expect(item).toHaveCount(0);
});

test("the fleet's page leads to a scanner's evidence in one click", async ({ page }) => {
  await page.goto("/admin");
  await expect(page.getByRole("region", { name: "Balde da instituição" })).toContainText("não esvazia");
  await expect(page.getByRole("meter", { name: "Consultas por pagamento" })).toBeVisible();
  await page
    .getByRole("region", { name: "Fila de análise" })
    .getByRole("link", { name: "Localização de devedores" })
    .click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Localização de devedores");
  await expect(page.getByRole("listitem", { name: "Varredura de faixa" })).toBeVisible();
});

test("an account is found by its punctuated document, and lists sort through the address", async ({ page }) => {
  const { name, document } = await newScanner();
  await page.goto("/admin/contas", { waitUntil: "networkidle" });
  await page.getByRole("searchbox").fill(formatDocument(document));
  await expect(page.locator("tbody tr")).toHaveText([new RegExp(name)]);

  await page.goto("/admin/tenants?search=mar&page=x&window=nonsense", { waitUntil: "networkidle" });
  await page.getByRole("button", { name: "Tenant", exact: true }).click();
  await expect(page).toHaveURL(/sort=name/);
  await expect(page.locator("tbody tr").first()).toContainText("Jacarandá Marketplace");
});

test("the fleet's pages fit a phone", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  for (const path of ["/admin", "/admin/fila", "/admin/tenants", "/admin/contas"]) {
    await page.goto(path);
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBeLessThanOrEqual(390);
  }
});
