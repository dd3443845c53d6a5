import { expect, type Page, test } from "@playwright/test";
import axe from "axe-core";
import { fillRoute, furnishedTenant, routesOf, visit } from "./support/pages";
import { readDemo } from "./support/server";
import { signIn } from "./support/sign-in";

const VARIANTS = [1360, 390].flatMap((width) =>
  (["light", "dark"] as const).map((colorScheme) => ({ width, colorScheme })),
);

const portalPages = routesOf("app/(portal)", "page.tsx");
const adminPages = routesOf("app/admin", "page.tsx");
const publicPages = routesOf("app", "page.tsx").filter((route) => ![...portalPages, ...adminPages].includes(route));

let tenant: Awaited<ReturnType<typeof furnishedTenant>>;

test.use({ reducedMotion: "reduce" });
test.describe.configure({ timeout: 900_000 });

test.beforeAll(async () => {
  // A name with nowhere to break is what makes a narrow page overflow.
  tenant = await furnishedTenant("umnomemuitocompridoquenaotemondequebraralinhanocelular");
});

test.afterAll(() => tenant?.close());

async function faultsOnScreen(page: Page) {
  await page.evaluate(axe.source);
  const faults = [];
  for (const { width, colorScheme } of VARIANTS) {
    await page.setViewportSize({ width, height: 844 });
    await page.emulateMedia({ colorScheme });
    // A chart takes a frame or two to follow the window.
    const fits = () => document.documentElement.scrollWidth <= window.innerWidth;
    await page.waitForFunction(fits, null, { timeout: 10_000 }).catch(() => faults.push(`overflows at ${width} px`));
    // Only colours differ in the dark.
    const options = colorScheme === "dark" ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
    const { violations } = await page.evaluate(
      (given) => window.axe.run({ ...given, resultTypes: ["violations"] }),
      options,
    );
    for (const { id, impact, nodes } of violations) {
      if (impact === "serious" || impact === "critical") faults.push(`${colorScheme}, ${id}: ${nodes[0].html}`);
    }
  }
  await page.setViewportSize({ width: VARIANTS[0].width, height: 844 });
  return faults;
}

async function expectSoundPages(page: Page, paths: string[]) {
  let errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  // A blocked script and a missing translation are both reported here.
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  for (const path of paths) {
    errors = [];
    expect.soft((await visit(page, path)).status(), path).toBe(200);
    expect.soft([...(await faultsOnScreen(page)), ...errors], path).toEqual([]);
  }
}

const filled = (routes: string[]) => routes.map((route) => fillRoute(route, tenant.ids));

test("pages that need no sign-in are accessible and fit a phone, in light and dark", async ({ page }) => {
  await expectSoundPages(page, filled(publicPages));
});

test("every page of the portal is accessible and fits a phone, in light and dark", async ({ page }) => {
  await signIn(page, tenant);
  await expectSoundPages(page, filled(portalPages));
});

test("every page of the console is accessible and fits a phone, in light and dark", async ({ page }) => {
  await signIn(page, readDemo().operator);
  await expectSoundPages(page, filled(adminPages));
});

test("drawers and the phone's menu are accessible too", async ({ page }) => {
  await signIn(page, tenant);
  await visit(page, `/balde/${tenant.accountId}`);
  for (const name of ["Política em vigor", "Consultas por dia", "Menu"]) {
    await page.setViewportSize({ width: 390, height: 844 });
    await page.getByRole("button", { name }).click();
    await expect(page.getByRole("dialog")).toBeVisible();
    expect.soft(await faultsOnScreen(page), name).toEqual([]);
    await page.keyboard.press("Escape");
  }
});
