import { readFileSync } from "node:fs";
import { expect, type Page, test } from "@playwright/test";
import { withCheckDigits } from "@/lib/pix/document";
import { SANDBOX_KEYS } from "@/lib/providers/sandbox/catalogue";
import { tenantWithAccount, visit } from "./support/pages";
import { callAdmin, readDemo } from "./support/server";
import { newIntegrator, signIn } from "./support/sign-in";

const meter = (page: Page, name: string) => page.getByRole("meter", { name, exact: true }).first();
const card = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

test("the screen shows, without a reload, the very numbers that refused a lookup", async ({ page }) => {
  const tenant = await tenantWithAccount("Loja", { windows: { "1h": { minLookups: 8 } } });
  await signIn(page, tenant);
  await visit(page, "/balde");
  await page.getByRole("link", { name: "Loja", exact: true }).click();
  await expect(card(page, "Folga agora")).toContainText(/existirem8Fecha primeiro: Consultas por pagamento · 1h/);

  for (let lookup = 0; lookup < 8; lookup++) expect((await tenant.lookUp()).status).toBe(200);
  expect((await tenant.lookUp()).body.details).toMatchObject({
    rule: "maxUsageRatio",
    window: "1h",
    measured: 8,
    limit: 6,
  });

  const first = page.locator("main > header + *");
  await expect(first).toContainText("Consultas fechadas pela política desta conta");
  await expect(first).toContainText("Consultas por pagamento · 1h: 8,0 para um teto de 6,0");
  await expect(first).toContainText(/Reabre em (1 h|5\d min)/);
  await expect(meter(page, "Consultas por dia")).toHaveAttribute("aria-valuetext", "8 / 500");
  await expect(
    card(page, "As doze janelas")
      .getByRole("row", { name: /^Estado/ })
      .getByRole("cell"),
  ).toHaveText([...Array(3).fill("Sob o piso"), "Estourada", ...Array(8).fill("Sob o piso")]);
  await expect(page.getByRole("figure", { name: "Tráfego por desfecho" })).toContainText(/Encontradas8.*Recusadas1/);

  await card(page, "Consultas recusadas").getByRole("button", { name: "Consultas por pagamento · 1h" }).click();
  await expect(page.getByRole("dialog")).toContainText(/O que fazer.*Medido8,0Teto6,0Consultas8.*Piso de amostra8/);
  await page.keyboard.press("Escape");
  await expect(page.locator("button:focus")).toHaveText("Consultas por pagamento · 1h");
  await page.getByRole("button", { name: "Política em vigor" }).click();
  await expect(page.getByRole("dialog").getByRole("row", { name: /^1h/ })).toContainText(/8 conta6,0 linha de base/);
});

test("a closed account says whether the limit is its payer's or the provider's", async ({ page }) => {
  const tenant = await tenantWithAccount();
  await signIn(page, tenant);
  await tenant.lookUp(SANDBOX_KEYS.blocked);
  await visit(page, `/balde/${tenant.accountId}`);
  await expect(page.locator("main > header + *")).toContainText("O provedor bloqueou as consultas desta conta");

  for (let lookup = 0; lookup < 6; lookup++) await tenant.lookUp("malformada");
  await callAdmin("PUT", `/buckets/${tenant.document}`, { capacity: 10, refillPerMinute: 1, reason: "Teste" });
  await expect(page.locator("main > header + *")).toContainText("Consultas fechadas pelo balde do pagador");
  await expect(card(page, "Balde do pagador")).toContainText("Chaves não resolvidas (20 cada)");
});

test("accounts come worst first, and the window, search and page survive a reload", async ({ page }) => {
  const tenant = await tenantWithAccount("Zebra", { maxLookupsPerDay: 1 });
  for (let number = 1; number <= 24; number++) {
    const document = withCheckDigits("CNPJ", `${tenant.document.slice(0, 8)}${9000 + number}`);
    await callAdmin("POST", `/tenants/${tenant.tenantId}/accounts`, { name: `Filial São José ${number}`, document });
  }
  await tenant.lookUp();
  await signIn(page, tenant);
  await visit(page, "/balde?window=nonsense&page=-1");
  const rows = page.getByRole("table", { name: "Contas" }).locator("tbody tr");
  await expect(rows).toHaveCount(20);
  await expect(rows.first()).toContainText(/Zebra.*Estourada1 \/ 1Consultas por dia/);

  await page.getByRole("radio", { name: "7d" }).click();
  await page.getByRole("searchbox").pressSequentially("sao jose");
  await expect(page.getByText("1–20 de 24")).toBeVisible();
  await page.getByRole("button", { name: "Próxima" }).click();
  await expect(rows).toHaveCount(4);
  await page.reload();
  await expect(page.getByRole("radio", { name: "7d" })).toBeChecked();
  await expect(page.getByRole("searchbox")).toHaveValue("sao jose");
  await expect(page.getByText("21–24 de 24")).toBeVisible();
});

test("when polling fails the figures stay, marked as stale, and then recover", async ({ page }) => {
  await signIn(page, await newIntegrator());
  await expect(page.getByText("Nenhuma conta ainda")).toBeVisible();
  await page.route("**/api/portal/**", (route) => route.abort());
  await expect(page.getByText("Sem atualização")).toBeVisible();
  await expect(page.getByText("Nenhuma conta ainda")).toBeVisible();
  await page.unrouteAll();
  await expect(page.getByText("Ao vivo")).toBeVisible();
});

test("the language and the theme are chosen by keyboard and remembered", async ({ page }) => {
  await signIn(page, await tenantWithAccount());
  await visit(page, "/balde");
  await page.getByRole("radio", { name: "EN", exact: true }).press("Space");
  await page.getByRole("radio", { name: "Dark" }).press("Space");
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Pix lookup bucket");
  await expect(meter(page, "Lookups per payment · 24h")).toHaveAttribute("aria-valuetext", "0.0 / 4.0");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(11, 12, 14)");
});

test("an operator sees the integrator's own screens", async ({ page }) => {
  const tenant = await tenantWithAccount("Vigiada", { maxLookupsPerDay: 1 });
  await tenant.lookUp();
  await signIn(page, readDemo().operator);
  await page.goto(`/admin/tenants/${tenant.tenantId}/balde`);
  await page.getByRole("table", { name: "Contas" }).getByRole("link", { name: "Vigiada" }).click();
  await expect(page).toHaveURL(new RegExp(`/admin/contas/${tenant.accountId}/balde`));
  await expect(page.getByText("Consultas fechadas pela política desta conta")).toBeVisible();
});

test("the log finds a key in any spelling without putting it in a URL, and exports what it shows", async ({ page }) => {
  const tenant = await tenantWithAccount();
  for (const key of ["+5511987654321", "outra@example.com", "malformada"]) await tenant.lookUp(key);
  await signIn(page, tenant);
  const urls = [];
  page.on("request", (request) => urls.push(request.url()));
  await visit(page, "/consultas");
  const rows = page.locator("tbody tr");
  await expect(rows).toHaveCount(3);
  await page.getByLabel("Desfecho").selectOption("MALFORMED");
  await expect(rows).toHaveText([/Malformada/]);
  await page.getByLabel("Desfecho").selectOption("");
  await page.getByLabel("Chave Pix, em qualquer grafia").fill("(11) 98765-4321");
  await page.getByRole("button", { name: "Buscar" }).click();
  await expect(rows).toHaveText([/\+5511\*+4321/]);

  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Exportar CSV" }).click();
  const lines = readFileSync(await (await download).path(), "utf8")
    .trimEnd()
    .split("\r\n");
  expect(lines).toEqual([expect.stringContaining("maskedKey"), expect.stringContaining("'+5511*****4321;FOUND")]);
  expect(urls.filter((url) => /98765.?4321/.test(url))).toEqual([]);

  await page.getByLabel("Até").fill("2020-01-01T00:00");
  await expect(page.getByText("Nenhuma consulta com esses filtros")).toBeVisible();
});

test("the playground looks up, pays and bursts, and the bars follow", async ({ page }) => {
  await signIn(page, await tenantWithAccount());
  await visit(page, "/playground");
  const answer = card(page, "Resposta");
  await page.getByRole("button", { name: "Consultar" }).click();
  await expect(answer).toContainText('"cached": false');
  await expect(meter(page, "Consultas por dia")).toHaveAttribute("aria-valuetext", "1 / 500");

  await page.getByRole("radio", { name: "Pagamento" }).click();
  await page.getByLabel("Valor em reais").fill("dez");
  await page.getByRole("button", { name: "Pagar" }).click();
  await expect(page.getByLabel("Valor em reais")).toHaveAccessibleDescription(/Digite um número/);
  await page.getByLabel("Valor em reais").fill("R$ 12,50");
  await page.getByRole("button", { name: "Pagar" }).click();
  await expect(answer).toContainText('"completedAmount": 12.5');

  await page.getByRole("radio", { name: "Rajada" }).click();
  await page.getByLabel("Quantas consultas").fill("1.000");
  await page.getByRole("button", { name: "Disparar a rajada" }).click();
  await expect(page.getByLabel("Quantas consultas")).toHaveAccessibleDescription("O máximo é 200.");
  await page.getByLabel("Quantas consultas").fill("70");
  await page.getByRole("button", { name: "Disparar a rajada" }).click();
  await expect(answer.getByRole("listitem")).toHaveText([
    /^19A chave foi encontrada/,
    /^51.*dict_lookup_limit_exceeded/,
  ]);
  await expect(meter(page, "Consultas por pagamento · 5m")).toHaveAttribute("aria-valuetext", "20,0 / 10,0");
});

test("the twelve windows fit a laptop, and the lookup log a phone, with no sideways scrolling", async ({ page }) => {
  const tenant = await tenantWithAccount();
  await tenant.lookUp();
  await signIn(page, tenant);
  for (const locale of ["pt-BR", "en"]) {
    await page.context().addCookies([{ name: "balde.locale", value: locale, url: process.env.E2E_URL }]);
    for (const [path, width] of [
      [`/balde/${tenant.accountId}`, 1280],
      ["/consultas", 390],
    ] as const) {
      await page.setViewportSize({ width, height: 800 });
      await visit(page, path);
      const hiddenPixels = await page
        .getByRole("table")
        .evaluate(({ parentElement: frame }) => frame.scrollWidth - frame.clientWidth);
      expect(hiddenPixels, `${path} in ${locale}`).toBe(0);
    }
  }
});
