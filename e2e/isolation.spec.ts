import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { expect, type Page, test } from "@playwright/test";
import { ensureBuild } from "@/lib/launcher/build";
import { fillRoute, furnishedTenant, routesOf } from "./support/pages";
import { callAdmin } from "./support/server";
import { signIn } from "./support/sign-in";

const MARK = "segredodooutro";
const PORTAL_PAGES = routesOf("app/(portal)", "page.tsx");
const PORTAL_ROUTES = routesOf("app/api/portal", "route.ts");

type Tenant = Awaited<ReturnType<typeof furnishedTenant>>;
let owner: Tenant;
let stranger: Tenant;

test.describe.configure({ timeout: 600_000 });

test.beforeAll(async () => {
  owner = await furnishedTenant(MARK);
  stranger = await furnishedTenant("curioso");
});

test.afterAll(() => Promise.all([owner?.close(), stranger?.close()]));

/** Every page and portal route with the owner's ids in its path, and then in each query parameter that takes one. */
function addressesOf({ ids }: Tenant, routes: string[]) {
  const { accountId, tenantId, transactionId } = ids;
  const queries = [{}, { accountId }, { conta: accountId }, { tenantId }, { q: accountId }, { search: transactionId }];
  return routes.flatMap((route) => queries.map((query) => `${fillRoute(route, ids)}?${new URLSearchParams(query)}`));
}

async function addressesThatShowMark(page: Page, addresses: string[]) {
  const showing = [];
  for (const address of addresses) {
    const response = await page.request.get(address);
    expect(response.status(), address).toBeLessThan(500);
    // The whole answer, with the data that a page carries for its scripts.
    if ((await response.text()).includes(MARK)) showing.push(address);
  }
  return showing;
}

test("no page, poll or export shows another tenant's data", async ({ page }) => {
  const addresses = addressesOf(owner, [...PORTAL_PAGES, ...PORTAL_ROUTES, ...routesOf("app/admin", "page.tsx")]);
  expect(await addressesThatShowMark(page, addresses), "signed out").toEqual([]);
  await signIn(page, stranger);
  expect(await addressesThatShowMark(page, addresses), "as another tenant").toEqual([]);
  for (const route of PORTAL_PAGES.filter((candidate) => candidate.includes("["))) {
    expect((await page.goto(fillRoute(route, owner.ids))).status(), route).toBe(404);
  }

  // The same addresses do show the mark to its owner, so its absence above means something.
  await signIn(page, owner);
  const own = [...PORTAL_PAGES, ...PORTAL_ROUTES.filter((route) => !route.includes("audit"))].map((route) =>
    fillRoute(route, owner.ids),
  );
  expect(await addressesThatShowMark(page, own)).toEqual(own);
});

/** They act on the caller's own tenant, and take no id. */
const WITHOUT_TARGET = ["hashKeyAction", "createEndpointAction", "inviteAction"];

/** In an order in which the owner can run them all. */
function inputsAimedAt({ ids }: Tenant, memberId: string, webhookUrl: string) {
  const { accountId, transactionId, webhookId, eventId, keyId } = ids;
  const key = "alguem@example.com";
  return {
    tryLookupAction: { accountId, key },
    tryPaymentAction: { accountId, key, amount: "1" },
    runScenarioAction: { accountId, scenario: "burst", lookups: "1" },
    cancelPaymentAction: { accountId, transactionId },
    requestReviewAction: { accountId, message: "Mais limite" },
    acknowledgeNoticeAction: { id: ids.noticeId },
    createKeyAction: { name: "Nova", accountId },
    rotateKeyAction: { id: keyId, overlapSeconds: 60 },
    revokeKeyAction: { id: keyId },
    withdrawInvitationAction: { id: ids.invitationId },
    removeMemberAction: { id: memberId },
    editEndpointAction: { id: webhookId, url: webhookUrl },
    sendTestEventAction: { id: webhookId },
    resendEventAction: { id: webhookId, eventId },
    resendEventsAction: { id: webhookId, since: "2020-01-01T00:00" },
    rotateSecretAction: { id: webhookId, overlapSeconds: 0 },
    setEnabledAction: { id: webhookId, enabled: false },
    deleteEndpointAction: { id: webhookId },
  };
}

function integratorActions() {
  return readdirSync("components", { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith("actions.ts"))
    .flatMap((path) => [
      ...readFileSync(`components/${path}`, "utf8").matchAll(/const (\w+) = action\(\s*"(?:integrator|user)"/g),
    ])
    .map((match) => match[1]);
}

/** Next names each action by a hash, which the build lists beside the action's own name. */
function actionIds(buildDirectory: string) {
  const { node } = JSON.parse(readFileSync(`${buildDirectory}/server/server-reference-manifest.json`, "utf8"));
  return Object.fromEntries(Object.entries(node).map(([id, { exportedName }]) => [exportedName, id]));
}

test("no action reaches another tenant's records", async ({ page }) => {
  const member = { email: `${randomUUID()}@example.com`, name: MARK, password: randomUUID() };
  const inputs = inputsAimedAt(
    owner,
    (await callAdmin("POST", `/tenants/${owner.tenantId}/users`, member)).id,
    owner.webhookUrl,
  );
  expect([...Object.keys(inputs), ...WITHOUT_TARGET].sort()).toEqual(integratorActions().sort());
  const ids = actionIds(await ensureBuild());

  async function outcomes() {
    const found = {};
    for (const [name, input] of Object.entries(inputs)) {
      const request = { method: "POST", headers: { "next-action": ids[name] }, body: JSON.stringify([input]) };
      const answer = await page.evaluate(async (init) => (await fetch(location.href, init)).text(), request);
      found[name] = /"ok":(true)|"ok":false,"errorCode":"(\w+)"/.exec(answer)?.findLast(Boolean) ?? answer;
    }
    return found;
  }

  await signIn(page, stranger);
  for (const [name, outcome] of Object.entries(await outcomes())) expect.soft(outcome, name).toBe("not_found");
  // The same inputs are good ones for the owner. A payment that has ended, or a second open request, is a conflict.
  await signIn(page, owner);
  for (const [name, outcome] of Object.entries(await outcomes()))
    expect.soft(outcome, name).toMatch(/^(true|conflict)$/);
});
