import { expect, test } from "vitest";
import { GET as balance } from "@/app/v1/accounts/[accountId]/balance/route";
import { POST as rotate } from "@/app/v1/api-keys/[keyId]/rotate/route";
import { DELETE as revoke } from "@/app/v1/api-keys/[keyId]/route";
import { POST as create, GET as list } from "@/app/v1/api-keys/route";
import { POST as invite } from "@/app/v1/team/invitations/route";
import { POST as addEndpoint } from "@/app/v1/webhooks/route";
import { prisma } from "@/lib/platform/database";
import { call, newAccount } from "@/test/support/admin";

async function setUp() {
  const { key: token, accountId } = await newAccount();
  return {
    token,
    accountId,
    make: async (options = {}) => (await call(create, { token, body: { name: "ERP", ...options } })).body,
    rotateKey: (keyId, body = {}) => call(rotate, { token, params: { keyId }, body }),
    works: async (secret) => (await call(balance, { token: secret, params: { accountId } })).status === 200,
  };
}

test("a secret is shown once, its use is noted, and a revocation holds from the next request", async () => {
  const { token, make, works } = await setUp();
  const { id, secret } = await make();
  const listed = async () => (await call(list, { token })).body.items.find((key) => key.id === id);
  expect(await listed()).toMatchObject({ name: "ERP", hint: secret.slice(-4), lastUsedAt: null });
  expect(await works(secret)).toBe(true);
  await expect.poll(async () => (await listed()).lastUsedAt).not.toBeNull();
  expect(JSON.stringify(await listed())).not.toContain(secret);
  await call(revoke, { token, params: { keyId: id } });
  expect([await works(secret), await listed()]).toEqual([false, undefined]);
});

test("a rotation keeps the access, and both keys work until the overlap ends", async () => {
  const { token, accountId, make, rotateKey, works } = await setUp();
  const old = await make({ accountId, readOnly: true });
  const { body: next } = await rotateKey(old.id, { overlapSeconds: 3600 });
  const [nextView, oldView] = (await call(list, { token })).body.items;
  expect(nextView).toMatchObject({ id: next.id, name: "ERP", accountId, readOnly: true, expiresAt: null });
  expect((Date.parse(oldView.expiresAt) - Date.now()) / 3_600_000).toBeCloseTo(1, 1);
  expect([await works(old.secret), await works(next.secret)]).toEqual([true, true]);
  await prisma().apiKey.update({ where: { id: old.id }, data: { expiresAt: new Date(Date.now() - 1000) } });
  expect([await works(old.secret), await works(next.secret)]).toEqual([false, true]);
});

test("with no overlap the old key ends at once, and two rotations at once make one key", async () => {
  const { make, rotateKey, works } = await setUp();
  const old = await make();
  const answers = await Promise.all([1, 2].map(() => rotateKey(old.id, { overlapSeconds: 0 })));
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 409]);
  expect(await works(old.secret)).toBe(false);
});

test("a key that is bound, read-only or on its way out can change no key, invitation or webhook", async () => {
  const { accountId, make, rotateKey } = await setUp();
  const [rotated, target] = [await make(), await make()];
  await rotateKey(rotated.id);
  for (const { secret: token } of [await make({ accountId }), await make({ readOnly: true }), rotated]) {
    const answers = [
      await call(create, { token, body: { name: "Stronger" } }),
      await call(rotate, { token, params: { keyId: target.id }, body: {} }),
      await call(invite, { token, body: { email: "someone@example.com" } }),
      await call(addEndpoint, { token, body: { url: "https://example.com/events" } }),
      await call(revoke, { token, method: "DELETE", params: { keyId: target.id } }),
    ];
    expect(answers.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403]);
  }
});

test("another tenant's keys and accounts do not exist", async () => {
  const [own, other] = [await setUp(), await setUp()];
  const theirs = await other.make();
  expect((await own.rotateKey(theirs.id)).status).toBe(404);
  expect((await call(revoke, { token: own.token, params: { keyId: theirs.id } })).status).toBe(404);
  expect(await own.make({ accountId: other.accountId })).toMatchObject({ errorCode: "not_found" });
  expect(await other.works(theirs.secret)).toBe(true);
});
