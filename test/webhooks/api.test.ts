import { afterAll, expect, onTestFinished, test } from "vitest";
import { GET as lookUp } from "@/app/v1/accounts/[accountId]/pix/key/[...pixKey]/route";
import { POST as payBig } from "@/app/v1/accounts/[accountId]/pix/out/bigpix/route";
import { POST as pay } from "@/app/v1/accounts/[accountId]/pix/out/route";
import { GET as attempts } from "@/app/v1/webhooks/[webhookId]/attempts/route";
import { POST as resendOne } from "@/app/v1/webhooks/[webhookId]/events/[eventId]/resend/route";
import { GET as event } from "@/app/v1/webhooks/[webhookId]/events/[eventId]/route";
import { GET as events } from "@/app/v1/webhooks/[webhookId]/events/route";
import { POST as resend } from "@/app/v1/webhooks/[webhookId]/resend/route";
import { POST as rotate } from "@/app/v1/webhooks/[webhookId]/rotate/route";
import { GET as read, DELETE as remove, PATCH as update } from "@/app/v1/webhooks/[webhookId]/route";
import { POST as sendTest } from "@/app/v1/webhooks/[webhookId]/test/route";
import { POST as create, GET as list } from "@/app/v1/webhooks/route";
import { startBackgroundWork } from "@/lib/background";
import { stopBackgroundWork } from "@/lib/background/state";
import { SANDBOX_AMOUNTS_CENTS, SANDBOX_KEYS, SANDBOX_PARTIAL_BIGPIX_CENTS } from "@/lib/providers/sandbox/catalogue";
import { addressGuard } from "@/lib/webhooks/address-guard";
import { MAX_ENDPOINTS } from "@/lib/webhooks/create-endpoint";
import { EVENT_TYPES } from "@/lib/webhooks/event-types";
import { EVENTS } from "@/lib/webhooks/events";
import { act, call, newAccount, newKey, setPolicy } from "@/test/support/admin";
import { RECEIVER_ENV, startReceiver } from "@/test/support/receiver";

Object.assign(process.env, RECEIVER_ENV);
addressGuard().resolve = async () => [];
await startBackgroundWork();
afterAll(stopBackgroundWork);

async function subscribed(options = {}) {
  const account = await newAccount(options);
  const receiver = await startReceiver();
  const { status, body } = await call(create, { token: account.key, body: { url: ` ${receiver.url}#top ` } });
  expect({ status, ...body }).toMatchObject({
    status: 201,
    url: receiver.url,
    secret: expect.stringMatching(/^whsec_/),
  });
  receiver.secret = body.secret;
  const params = { webhookId: body.id, accountId: account.accountId, eventId: "" };
  onTestFinished(() => call(remove, { token: account.key, params }).then(receiver.close));
  return { ...account, receiver, params, token: account.key };
}

test("every type of event is sent by the product, with the data that the reference describes", async () => {
  const { token, params, accountId, receiver } = await subscribed({ balance: 40_000 });
  const send = (handler, cents) =>
    call(handler, {
      token,
      params,
      headers: { "idempotency-key": `${cents}` },
      body: { key: SANDBOX_KEYS.found, amount: cents / 100 },
    });
  await send(pay, 1999);
  await send(pay, SANDBOX_AMOUNTS_CENTS.failed);
  await send(payBig, SANDBOX_PARTIAL_BIGPIX_CENTS);
  await setPolicy(accountId, { maxLookupsPerDay: 1 });
  for (const pixKey of ["a@example.com", "b@example.com"])
    await call(lookUp, { token, params: { accountId, pixKey: [pixKey] } });
  await act(accountId, "WARN", { deadline: "2100-01-01T00:00:00Z" });

  await expect
    .poll(() =>
      receiver
        .events()
        .map(({ type }) => type)
        .sort(),
    )
    .toEqual(EVENT_TYPES.toSorted());
  for (const { type, data } of receiver.events()) expect(EVENTS[type].data.parse(data), type).toEqual(data);
});

test("a suspended or disabled tenant still gets its events", async () => {
  const { tenantId, receiver } = await subscribed();
  await act(tenantId, "SUSPEND");
  await act(tenantId, "DISABLE");
  await expect
    .poll(() =>
      receiver
        .events("enforcement")
        .map(({ data }) => data.action)
        .sort(),
    )
    .toEqual(["DISABLE", "SUSPEND"]);
});

test.each([
  [{}, "url: is required"],
  [{ url: "example.com/hook" }, "url: must be a whole URL"],
  [{ url: "http://example.com" }, "url: must start with https://"],
  [{ url: "https://10.0.0.1" }, "url: must lead to a public address"],
  [{ url: "https://me:secret@example.com" }, "url: must not hold a user name"],
  [{ url: "https://example.com", events: ["pix.in"] }, "events.0: "],
  [{ url: "https://example.com", event: [] }, "event: is not a known field"],
])("%j is refused by its field, and saves nothing", async (body, message) => {
  const { key: token } = await newAccount();
  expect(await call(create, { token, body })).toMatchObject({
    status: 400,
    body: { errorCode: "invalid_request", message: expect.stringContaining(message) },
  });
  expect((await call(list, { token })).body.items).toEqual([]);
});

test("a change of URL passes the same guard, and leaves the other fields alone", async () => {
  const { token, params, receiver } = await subscribed();
  await call(update, { token, params, body: { events: ["pix.out.failed"], description: "ERP" } });
  expect((await call(update, { token, params, body: { url: "https://10.0.0.1" } })).status).toBe(400);
  const { body } = await call(update, { token, params, body: { enabled: false } });
  expect(body).toMatchObject({
    url: receiver.url,
    events: ["pix.out.failed"],
    description: "ERP",
    disabledReason: "PAUSED",
  });
  expect(body).not.toHaveProperty("secret");
});

test("only an unbound key of the tenant reads an endpoint, and only one that may write changes it", async () => {
  const { token, params, tenantId, accountId } = await subscribed();
  params.eventId = (await call(sendTest, { token, params, body: {} })).body.id;
  const reads = [read, events, event, attempts].map((handler) => [handler, undefined]);
  const writes = [
    [resend, { since: "2020-01-01T00:00:00Z" }],
    ...[update, rotate, sendTest, resendOne, remove].map((handler) => [handler, {}]),
  ];
  async function statuses(token, calls) {
    const seen = new Set();
    for (const [handler, body] of calls) seen.add((await call(handler, { token, params, body })).status);
    return [...seen];
  }
  const readOnly = await newKey(tenantId, { readOnly: true });
  expect(await statuses((await newAccount()).key, [...reads, ...writes])).toEqual([404]);
  expect(await statuses(await newKey(tenantId, { accountId }), [...reads, ...writes, [list]])).toEqual([403]);
  expect(await statuses(readOnly, writes)).toEqual([403]);
  expect(await statuses(readOnly, reads)).toEqual([200]);
  expect(await statuses(token, writes)).toEqual([202, 200]);
  expect(await statuses(token, reads)).toEqual([404]);
});

test("pages of events hold each event once, newest first", async () => {
  const { token, params } = await subscribed();
  const sent = [];
  while (sent.length < 5) sent.unshift((await call(sendTest, { token, params, body: {} })).body.id);
  const listed = [];
  for (let cursor = ""; cursor !== null; ) {
    const { body } = await call(events, { token, params, query: { limit: 2, type: "webhook.test", cursor } });
    listed.push(...body.items.map(({ id }) => id));
    cursor = body.nextCursor;
  }
  expect(listed).toEqual(sent);
});

test("requests that arrive together cannot pass the limit of endpoints", async () => {
  const { token, receiver } = await subscribed();
  const answers = await Promise.all(
    Array.from({ length: MAX_ENDPOINTS + 2 }, () => call(create, { token, body: { url: receiver.url } })),
  );
  expect(answers.filter(({ status }) => status === 409)).toHaveLength(3);
  expect((await call(list, { token, query: { limit: 500 } })).body.items).toHaveLength(MAX_ENDPOINTS);
});
