import { randomUUID } from "node:crypto";
import { expect, test, vi } from "vitest";
import { DELETE as withdraw } from "@/app/v1/team/invitations/[invitationId]/route";
import { POST as createInvitation, GET as invitations } from "@/app/v1/team/invitations/route";
import { DELETE as remove } from "@/app/v1/team/members/[userId]/route";
import { GET as members } from "@/app/v1/team/members/route";
import { prisma } from "@/lib/platform/database";
import { log } from "@/lib/platform/log";
import { acceptInvitation } from "@/lib/self-service/accept-invitation";
import { revokeApiKey } from "@/lib/tenants/api-keys";
import { ADMIN, act, actorOf, call, newAccount, newKey, newUser, PASSWORD } from "@/test/support/admin";

async function setUp() {
  const { key: token, tenantId } = await newAccount();
  const email = `${randomUUID()}@example.com`;
  const invite = (address = email) => call(createInvitation, { token, body: { email: address } });
  return { token, tenantId, email, invite, invitation: (await invite(` ${email.toUpperCase()} `)).body };
}

const accept = ({ path }) => acceptInvitation({ secret: path.split("/").at(-1), name: "New", password: PASSWORD });

test("a link adds one user to the inviter's tenant, however often it is used", async () => {
  const { token, email, invite, invitation } = await setUp();
  expect((await call(invitations, { token })).body.items).toEqual([{ ...invitation, path: undefined }]);
  const results = await Promise.allSettled([accept(invitation), accept(invitation)]);
  expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect((await call(members, { token })).body.items).toMatchObject([{ email, name: "New", role: null }]);
  expect((await call(invitations, { token })).body.items).toEqual([]);
  expect((await invite()).status).toBe(409);
});

test.each(
  Object.entries({
    "is withdrawn": ({ token, invitation }) => call(withdraw, { token, params: { invitationId: invitation.id } }),
    "is replaced": ({ invite }) => invite(),
    expires: ({ invitation: { id } }) =>
      prisma().invitation.update({ where: { id }, data: { expiresAt: new Date(0) } }),
    "loses its inviter": async ({ token, tenantId }) => revokeApiKey(ADMIN, tenantId, (await actorOf(token)).id),
  }),
)("a link that %s stops working and is no longer listed", async (_, end) => {
  const made = await setUp();
  await end(made);
  await expect(accept(made.invitation)).rejects.toMatchObject({ details: { reason: "invitation_dead" } });
  const { items } = (await call(invitations, { token: await newKey(made.tenantId) })).body;
  expect(items.map(({ id }) => id)).not.toContain(made.invitation.id);
});

test("a link waits while its tenant is suspended", async () => {
  const { tenantId, invitation } = await setUp();
  await act(tenantId, "SUSPEND");
  await expect(accept(invitation)).rejects.toMatchObject({ code: "tenant_suspended" });
  await act(tenantId, "REACTIVATE");
  await expect(accept(invitation)).resolves.toBeUndefined();
});

test("an invitation neither takes over nor removes a user of another tenant", async () => {
  const [own, other] = [await setUp(), await setUp()];
  const { id, email } = await newUser(other.tenantId);
  const warn = vi.spyOn(log, "warn");
  await expect(accept((await own.invite(email)).body)).rejects.toMatchObject({ code: "conflict" });
  expect(warn.mock.calls).toEqual([[{ tenantId: own.tenantId }, "invited address is in use"]]);
  expect((await call(remove, { token: own.token, params: { userId: id } })).status).toBe(404);
  expect((await call(withdraw, { token: own.token, params: { invitationId: other.invitation.id } })).status).toBe(404);
  expect((await call(members, { token: other.token })).body.items).toMatchObject([{ id }]);
});

test("where a second factor is required of the team, it is required of whoever joins", async () => {
  const { token, tenantId, email, invitation } = await setUp();
  await prisma().user.update({ where: { id: (await newUser(tenantId)).id }, data: { totpRequired: true } });
  await accept(invitation);
  expect((await call(members, { token })).body.items[0]).toMatchObject({ email, totpRequired: true });
});
