import { once } from "node:events";
import { createServer } from "node:http";
import { expect, type Page, test } from "@playwright/test";
import Provider from "oidc-provider";
import { startTestCluster } from "@/test/support/cluster";
import { startInstance } from "@/test/support/instance";
import { TEST_SETTINGS } from "@/test/support/settings";

const client = { client_id: "balde", client_secret: "a-secret-shared-with-the-identity-provider" };
const identityServer = createServer();
let cluster: Awaited<ReturnType<typeof startTestCluster>>;
let balde: Awaited<ReturnType<typeof startInstance>>;
/** Who is at the identity provider's keyboard. */
let person: { email: string; email_verified: boolean };

function identityProvider(issuer: string) {
  const provider = new Provider(issuer, {
    clients: [{ ...client, redirect_uris: [`${balde.url}/api/auth/callback/oidc`] }],
    claims: { openid: ["sub"], email: ["email", "email_verified"] },
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId, ...person }) }),
    // Its ready-made pages load a font from the network.
    features: { devInteractions: { enabled: false } },
  });
  const answer = provider.callback();
  return async (request, response) => {
    if (!request.url.startsWith("/interaction/")) return answer(request, response);
    const grant = new provider.Grant({ accountId: person.email, clientId: client.client_id });
    grant.addOIDCScope("openid email");
    await provider.interactionFinished(request, response, {
      login: { accountId: person.email },
      consent: { grantId: await grant.save() },
    });
  };
}

test.beforeAll(async () => {
  await once(identityServer.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${identityServer.address().port}`;
  cluster = await startTestCluster();
  balde = await startInstance({
    DATABASE_URL: await cluster.createDatabase(),
    BALDE_OIDC_ISSUER: issuer,
    BALDE_OIDC_CLIENT_ID: client.client_id,
    BALDE_OIDC_CLIENT_SECRET: client.client_secret,
  });
  identityServer.on("request", identityProvider(issuer));
  const created = await fetch(`${balde.url}/v1/admin/operators`, {
    method: "POST",
    headers: { authorization: `Bearer ${TEST_SETTINGS.BALDE_OPERATOR_TOKEN}` },
    body: JSON.stringify({ email: "plantao@example.com", name: "Plantão", role: "viewer", reason: "Teste" }),
  });
  expect(created.status).toBe(201);
});

test.afterAll(async () => {
  identityServer.close().closeAllConnections();
  await balde?.stop();
  await cluster?.remove();
});

async function signInAs(page: Page, email: string, email_verified = true) {
  person = { email, email_verified };
  await page.goto(`${balde.url}/admin/tenants`);
  await expect(page.getByRole("button", { name: "Entrar", exact: true })).toBeEnabled();
  await page.getByRole("button", { name: /SSO/ }).click();
}

test("an operator with no password signs in through the identity provider", async ({ page }) => {
  await signInAs(page, "Plantao@example.com");
  await expect(page).toHaveURL(`${balde.url}/admin/tenants`);
  await expect(page.getByText("plantao@example.com")).toBeVisible();
});

for (const [who, email, verified] of [
  ["someone who is no operator", "visita@example.com", true],
  ["an operator's address that the provider has not verified", "plantao@example.com", false],
] as const) {
  test(`${who} is turned away`, async ({ page }) => {
    await signInAs(page, email, verified);
    await expect(page.getByText("não confirmou o e-mail de um operador")).toBeVisible();
    await page.goto(`${balde.url}/admin`);
    await expect(page).toHaveURL(/\/login/);
  });
}

test("an answer that belongs to no sign-in of this browser is refused", async ({ page }) => {
  await page.goto(`${balde.url}/api/auth/callback/oidc?code=stale&state=stale`);
  await expect(page.getByText("A entrada não foi concluída")).toBeVisible();
});
