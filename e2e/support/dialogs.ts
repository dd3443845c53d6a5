import { expect, type Locator, type Page } from "@playwright/test";

/** Opens a dialog by its button, which does nothing until the page's script has loaded. */
export async function open(page: Page, name: string, within: Page | Locator = page) {
  const dialog = page.getByRole("dialog");
  await expect(async () => {
    if (!(await dialog.isVisible())) await within.getByRole("button", { name, exact: true }).click({ timeout: 5000 });
    await expect(dialog).toBeVisible({ timeout: 1000 });
  }).toPass({ timeout: 60_000 });
  return dialog;
}

/** Reads the secret that a dialog shows once, and closes it. */
export async function shownSecret(dialog: Locator) {
  const secret = await dialog.getByTestId("secret").locator("pre").innerText();
  await dialog.getByRole("button", { name: "Concluir" }).click();
  return secret;
}
