import { expect, test } from "@playwright/test";

test("the reference needs no sign-in and no network, and shows every route, event and error", async ({
  page,
  request,
  baseURL,
}) => {
  const api = await (await request.get("/openapi.json")).json();
  const origins = new Set();
  page.on("request", (sent) => origins.add(new URL(sent.url()).origin));

  const ids = [];
  for (const path of ["/docs", "/docs/operators"]) {
    await page.goto(path);
    const here = await page.locator("main [id]").evaluateAll((elements) => elements.map(({ id }) => id));
    const targets = await page.locator('a[href^="#"]').evaluateAll((links) => links.map(({ hash }) => hash.slice(1)));
    expect(targets.filter((target) => target !== "main" && !here.includes(target))).toEqual([]);
    expect(here.filter((id, index) => here.indexOf(id) !== index)).toEqual([]);
    ids.push(...here);
  }

  const operations = Object.values(api.paths).flatMap(Object.values);
  const expected = [
    ...operations.map(({ operationId }) => operationId),
    ...Object.keys(api.webhooks),
    ...api.components.schemas.Error.properties.errorCode.enum,
  ];
  expect(expected.filter((id) => !ids.includes(id))).toEqual([]);
  expect([...origins]).toEqual([baseURL]);
});

test("a reader on a phone finds a route by the contents, in either language, with a sample for this server", async ({
  page,
  baseURL,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("/docs");
  const link = page.getByRole("navigation", { name: "Índice" }).getByRole("link", { name: "Consultar uma chave Pix" });
  await expect(async () => {
    await page.getByRole("button", { name: "Índice" }).click();
    await expect(link).toBeVisible({ timeout: 2000 });
  }).toPass();
  await link.click();

  const route = page.locator("#lookUpKey");
  await expect(route.getByRole("heading", { name: "Consultar uma chave Pix" })).toBeInViewport();
  await expect(route).toContainText(`curl "${baseURL}/v1/accounts/$ACCOUNT_ID/pix/key/maria@sandbox.example"`);

  await route.getByText("Campos da resposta").click();
  await expect(route.getByText("Show it to the payer before paying.")).toBeVisible();
  await route.getByText("Erros", { exact: true }).click();
  await route.getByRole("link", { name: "dict_token_bucket_empty" }).click();
  await expect(page.locator("#dict_token_bucket_empty")).toBeInViewport();

  await page.getByRole("radio", { name: "EN", exact: true }).click();
  await expect(route.getByRole("heading", { name: "Look up a Pix key" })).toBeAttached();
});
