import { setTimeout as sleep } from "node:timers/promises";
import { Pool } from "undici";
import { runProgram } from "@/lib/launcher/run-program";
import { createOldAccount, createPatientScanner } from "./history";
import { alternate, type Call, median, pace, quantile, saturate, send, spread, type Traffic } from "./load";
import { startPeers } from "./peers";
import { createTenant, freshKey, OPEN_POLICY, overAccounts, type Stage, type Tenant, uncachedLookups } from "./stage";

export type Options = { rounds: number; seconds: number; history: number; minutes: number };
type Section = (stage: Stage, options: Options) => Promise<void>;

const MANY_ACCOUNTS = 200;
/** The central bank's largest allowance: 25,000 a minute. */
const LARGEST_ALLOWANCE = 417;
const DEFAULT_REQUEST_RATE = 500;

const row = (name: string, figure: string): void => console.log(`  ${name.padEnd(48)} ${figure}`);
const doNothing = (url: string): Traffic => ({ url, status: 200, next: () => ({ path: "/api/health/live" }) });
const rateOf = (traffic: Traffic, seconds: number) => async () => (await saturate(traffic, seconds)).perSecond;
const p99Of = (traffic: Traffic, seconds: number, perSecond: number) => async () =>
  quantile(await pace(traffic, seconds, perSecond), 0.99);

/** The ratio within each round, since the rounds differ more than their ratios do. */
const ratios = (above: number[], below: number[], scale = 1): number[] =>
  above.map((value, round) => (scale * value) / (below[round] as number));

/** The short cut takes only plain ids, so these requests pay for Next's router, as the peers' do. */
const pastTheShortCut = (tenant: Tenant): Tenant => ({
  ...tenant,
  accountIds: tenant.accountIds.map((id) => id.replace("_", "%5F")),
});

const rates: Section = async (stage, { rounds, seconds }) => {
  const { url } = stage;
  const [many, one, scanner] = [await createTenant(MANY_ACCOUNTS), await createTenant(1), await createPatientScanner()];
  const peers = await startPeers(stage);
  try {
    await peers.admit(many);
    const cached = overAccounts(url, many, () => "/pix/key/ana@example.com");
    const usage = overAccounts(url, many, () => "/pix/usage");
    const results = await alternate(rounds, {
      "do-nothing route": rateOf(doNothing(url), seconds),
      "uncached, 200 accounts": rateOf(uncachedLookups(url, many), seconds),
      "peer on PostgreSQL": rateOf(uncachedLookups(peers.url, many, 200, "/postgres"), seconds),
      "peer on Redis": rateOf(uncachedLookups(peers.url, many, 200, "/redis"), seconds),
      "uncached, through Next's router": rateOf(uncachedLookups(url, pastTheShortCut(many)), seconds),
      "uncached, one account": rateOf(uncachedLookups(url, one), seconds),
      "cached, 200 accounts": rateOf(cached, seconds),
      "refused by a 30-day ratio": rateOf(uncachedLookups(url, scanner, 429), seconds),
      "usage route": rateOf(usage, seconds),
    });
    for (const [name, values] of Object.entries(results)) {
      row(
        name,
        `${spread(values)} a second; ${spread(ratios(values, results["do-nothing route"], 100))}% of do-nothing`,
      );
    }
    for (const peer of ["peer on PostgreSQL", "peer on Redis"] as const) {
      const times = (name: keyof typeof results): string => `${spread(ratios(results[name], results[peer]), 2)} times`;
      row(
        `uncached against the ${peer}`,
        `${times("uncached, 200 accounts")}; through Next's router ${times("uncached, through Next's router")}`,
      );
    }
  } finally {
    await peers.stop();
  }
};

const overshoot: Section = async (stage) => {
  const peers = await startPeers(stage);
  const limiters = [
    ["Balde", stage.url, "/v1"],
    ["peer on PostgreSQL", peers.url, "/postgres"],
    ["peer on Redis", peers.url, "/redis"],
  ] as const;
  const races = [
    { name: "200 good keys against 60 a minute", requests: 200, prefix: "", perMinute: 60, notFound: 1e9 },
    { name: "100 missing keys against 10", requests: 100, prefix: "missing-", perMinute: 1e9, notFound: 10 },
  ];
  try {
    for (const [limiter, url, base] of limiters) {
      for (const { name, requests, prefix, perMinute, notFound } of races) {
        const tenant = await createTenant(1, {
          ...OPEN_POLICY,
          maxLookupsPerMinute: perMinute,
          maxNotFoundPer5min: notFound,
        });
        await peers.admit(tenant, perMinute, notFound);
        const { next } = overAccounts(url, tenant, () => `/pix/key/${prefix}answered-slowly-${freshKey()}`, 0, base);
        const pool = new Pool(url);
        const before = await stage.providerCounts();
        await Promise.all(Array.from({ length: requests }, () => send(pool, next())));
        row(`${limiter}: ${name}`, `${(await stage.providerCounts()).lookups - before.lookups} trips`);
        await pool.close();
      }
    }
  } finally {
    await peers.stop();
  }
};

const latency: Section = async ({ url, providerUrl }, { rounds, seconds }) => {
  const lookups = uncachedLookups(url, await createTenant(MANY_ACCOUNTS));
  await saturate(lookups, seconds);
  const direct = { url: providerUrl, status: 200, next: () => ({ path: "/lookups", body: "{}" }) };
  const results = await alternate(rounds, {
    "provider alone": () => pace(direct, seconds, LARGEST_ALLOWANCE),
    "through Balde": () => pace(lookups, seconds, LARGEST_ALLOWANCE),
  });
  for (const [name, runs] of Object.entries(results)) {
    const at = (share: number): string =>
      spread(
        runs.map((run) => quantile(run, share)),
        1,
      );
    const overall = quantile(runs.flat(), 0.99).toFixed(1);
    row(
      `${name} at ${LARGEST_ALLOWANCE} a second`,
      `p50 ${at(0.5)} ms; p99 ${at(0.99)} ms, ${overall} over all rounds`,
    );
  }
};

const isolation: Section = async ({ url }, { rounds, seconds }) => {
  const honest = uncachedLookups(url, await createTenant(20));
  const flood = uncachedLookups(url, await createPatientScanner(), 429);
  await saturate(honest, seconds);
  const measure = p99Of(honest, seconds, 50);
  const { alone, flooded } = await alternate(rounds, {
    alone: measure,
    flooded: async () => (await Promise.all([measure(), pace(flood, seconds, DEFAULT_REQUEST_RATE)]))[0],
  });
  row("honest tenant at 50 a second, alone", `p99 ${spread(alone, 1)} ms`);
  row(
    `beside ${DEFAULT_REQUEST_RATE} refusals a second`,
    `p99 ${spread(flooded, 1)} ms; ${spread(ratios(flooded, alone), 2)} times`,
  );
};

function paymentsOf(url: string, { key, accountIds }: Tenant): Traffic {
  let turn = 0;
  const next = (): Call => {
    const pixKey = freshKey();
    return {
      path: `/v1/accounts/${accountIds[turn++ % accountIds.length]}/pix/out/async`,
      headers: { authorization: `Bearer ${key}`, "idempotency-key": pixKey },
      body: JSON.stringify({ key: pixKey, amount: 19.99 }),
    };
  };
  return { url, status: 202, next };
}

const payments: Section = async (stage, { rounds, seconds }) => {
  const tenant = await createTenant(20, OPEN_POLICY, 1e9);
  const traffic = paymentsOf(stage.url, tenant);
  const pool = new Pool(stage.url);
  const body = JSON.stringify({ url: `${stage.providerUrl}/events`, events: ["pix.out.completed"] });
  await send(pool, { path: "/v1/webhooks", headers: { authorization: `Bearer ${tenant.key}` }, body });

  let expectedEvents = (await stage.providerCounts()).events;
  async function awaitEvents(more: number): Promise<void> {
    expectedEvents += more;
    for (let polls = 0; (await stage.providerCounts()).events < expectedEvents; polls += 1) {
      if (polls > 6000) throw new Error("The payments' webhooks did not all arrive");
      await sleep(20);
    }
  }
  const { rate } = await alternate(rounds, {
    async rate() {
      const startedAt = performance.now();
      const { count } = await saturate(traffic, seconds, 32);
      await awaitEvents(count);
      return count / ((performance.now() - startedAt) / 1000);
    },
  });
  const { idle } = await alternate(20, {
    async idle() {
      await sleep(100);
      const sentAt = performance.timeOrigin + performance.now();
      await send(pool, traffic.next());
      await awaitEvents(1);
      return (await stage.providerCounts()).lastTransferAt - sentAt;
    },
  });
  await pool.close();
  row("from request to webhook, with a trip each", `${spread(rate)} a second`);
  row("idle: from request to transfer at the provider", `${spread(idle, 1)} ms`);
};

const history: Section = async ({ url }, { rounds, seconds, history: lookups }) => {
  const [young, old] = [await createTenant(1), await createOldAccount(lookups)];
  const results = await alternate(rounds, {
    young: rateOf(uncachedLookups(url, young), seconds),
    old: rateOf(uncachedLookups(url, old), seconds),
  });
  row("a new account", `${spread(results.young)} a second`);
  const share = spread(ratios(results.old, results.young, 100));
  row(`an account with ${lookups} lookups`, `${spread(results.old)} a second; ${share}% of the new one`);
};

const memory: Section = async ({ url, pid }, { minutes }) => {
  const traffic = uncachedLookups(url, await createTenant(MANY_ACCOUNTS));
  const megabytes: number[] = [];
  const perSecond: number[] = [];
  while (megabytes.length < minutes) {
    perSecond.push((await saturate(traffic, 60)).perSecond);
    megabytes.push(Math.round(Number(await runProgram("ps", ["-o", "rss=", "-p", String(pid)])) / 1024));
  }
  row(`resident after each minute at ${median(perSecond).toFixed(0)} a second`, `${megabytes.join(", ")} MB`);
};

export const SECTIONS = { rates, overshoot, latency, isolation, payments, history, memory };
