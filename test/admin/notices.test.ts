import { beforeAll, expect, test } from "vitest";
import * as ownReviews from "@/app/v1/accounts/[accountId]/policy-reviews/route";
import * as approve from "@/app/v1/admin/reviews/[reviewId]/approve/route";
import * as decline from "@/app/v1/admin/reviews/[reviewId]/decline/route";
import * as reviews from "@/app/v1/admin/reviews/route";
import * as acknowledge from "@/app/v1/notices/[noticeId]/acknowledge/route";
import * as notices from "@/app/v1/notices/route";
import { openNotices } from "@/lib/enforcement/notices";
import { readClock } from "@/lib/platform/clock";
import { act, actorOf, advance, call, newAccount, newKey, setClock, setPolicy } from "../support/admin";
import { lookUp } from "./support";

const DAY = 86_400_000;

beforeAll(() => setClock("2100-03-10T15:00:00Z"));

const inDays = async (days) => new Date((await readClock()).getTime() + days * DAY).toISOString();
const shownTo = async ({ key }) => (await openNotices(await actorOf(key))).map(({ kind }) => kind);
const listed = async ({ key }) => (await call(notices.GET, { token: key })).body.items;
const acknowledgeWith = (token, noticeId) => call(acknowledge.POST, { token, method: "POST", params: { noticeId } });

test("a notice is shown until it is over, and listed for good", async () => {
  const account = await newAccount();
  await act(account.accountId, "WARN", { deadline: await inDays(7) });
  await act(account.accountId, "TIGHTEN", { limits: { maxLookupsPerDay: 9 } });
  await act(account.accountId, "TIGHTEN", { limits: { maxLookupsPerDay: 5 } });
  await act(account.tenantId, "SUSPEND");
  expect(await shownTo(account)).toEqual(["SUSPEND", "TIGHTEN", "WARN"]);
  await act(account.tenantId, "REACTIVATE");
  await act(account.tenantId, "LIFT");
  await advance(7 * DAY);
  expect(await shownTo(account)).toEqual(["TIGHTEN"]);
  const items = await listed(account);
  expect(items.map(({ inForce }) => inForce)).toEqual([false, false, false, true, false, false]);
  expect(JSON.stringify(items)).not.toContain("bootstrap");
});

test("acknowledging hides the notice and ends nothing", async () => {
  const account = await newAccount();
  const { id } = await act(account.accountId, "SUSPEND");
  expect((await acknowledgeWith(account.key, id)).status).toBe(200);
  await acknowledgeWith(await newKey(account.tenantId, { name: "Later" }), id);
  expect(await shownTo(account)).toEqual([]);
  expect(await listed(account)).toMatchObject([{ inForce: true, acknowledgedBy: "Key" }]);
});

test("notices are beyond another tenant and a bound key, and a read-only key can't acknowledge", async () => {
  const { tenantId, accountId } = await newAccount();
  const { id } = await act(tenantId, "WARN", { deadline: await inDays(1) });
  const stranger = await newAccount();
  expect(await listed(stranger)).toEqual([]);
  expect((await acknowledgeWith(stranger.key, id)).status).toBe(404);
  expect((await call(notices.GET, { token: await newKey(tenantId, { accountId }) })).status).toBe(403);
  expect((await acknowledgeWith(await newKey(tenantId, { readOnly: true }), id)).status).toBe(403);
});

test("a scheduled change is told to those it reaches, again if it moves, and no longer once it holds", async () => {
  const reached = await newAccount();
  const exempt = await newAccount({ policy: { enforceOnPixOut: false } });
  const from = await inDays(10);
  await setPolicy("fleet", { enforceOnPixOut: from });
  expect(await shownTo(exempt)).toEqual([]);
  const [notice] = await listed(reached);
  expect(notice).toMatchObject({ kind: "SCHEDULED", deadline: from });
  await acknowledgeWith(reached.key, notice.id);
  expect(await shownTo(reached)).toEqual([]);
  await setPolicy("fleet", { enforceOnPixOut: await inDays(5) });
  expect(await shownTo(reached)).toEqual(["SCHEDULED"]);
  await advance(5 * DAY);
  expect(await shownTo(reached)).toEqual([]);
  await setPolicy("fleet", {});
});

const ask = ({ accountId, key }, body = {}) =>
  call(ownReviews.POST, { token: key, params: { accountId }, body: { message: "Payroll is growing", ...body } });
const answer = (route, { id }, body) => call(route.POST, { params: { reviewId: id }, body });
const own = async ({ accountId, key }) =>
  (await call(ownReviews.GET, { token: key, params: { accountId } })).body.items;

test("a request carries the account's numbers, and its approval sets the policy and shows the reply", async () => {
  const account = await newAccount({ policy: { maxLookupsPerDay: 1 } });
  await lookUp(account);
  const { status, body: review } = await ask(account, { limits: { maxLookupsPerDay: 5000 } });
  expect(status).toBe(201);
  expect(review.evidence.accounts).toMatchObject([{ state: "EXCEEDED", counts: { maxLookupsPerDay: { used: 1 } } }]);
  expect((await call(reviews.GET, { query: { status: "PENDING" } })).body.items[0].id).toBe(review.id);
  await answer(approve, review, { reply: "Half of it for now", policy: { maxLookupsPerDay: 2500 } });
  expect((await lookUp(account)).status).toBe(200);
  expect(await own(account)).toMatchObject([
    { status: "APPROVED", reply: "Half of it for now", granted: { maxLookupsPerDay: 2500 } },
  ]);
});

test("an account has one open request, and a request one answer", async () => {
  const account = await newAccount();
  const asked = await Promise.all([ask(account), ask(account), ask(account)]);
  expect(asked.map(({ status }) => status).sort()).toEqual([201, 409, 409]);
  const [review] = await own(account);
  const answers = await Promise.all([
    answer(decline, review, { reply: "No" }),
    answer(approve, review, { reply: "Yes", policy: {} }),
  ]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect((await ask(account)).status).toBe(201);
});

test("an approval over a policy that has since changed leaves the request open", async () => {
  const account = await newAccount();
  const { body: review } = await ask(account);
  await setPolicy(account.accountId, { maxLookupsPerDay: 7 });
  expect((await answer(approve, review, { reply: "Yes", policy: {}, version: 0 })).status).toBe(409);
  expect(await own(account)).toMatchObject([{ status: "PENDING", reply: null }]);
});

test("another tenant neither asks for an account nor reads its requests", async () => {
  const { accountId } = await newAccount();
  const { key } = await newAccount();
  expect((await ask({ accountId, key })).status).toBe(404);
  expect((await call(ownReviews.GET, { token: key, params: { accountId } })).status).toBe(404);
});
