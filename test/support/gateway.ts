import { afterAll, beforeEach } from "vitest";
import { startBackgroundWork } from "@/lib/background";
import { stopBackgroundWork } from "@/lib/background/state";
import { INSTITUTION, readBucket, syncInstitutionBucket } from "@/lib/meter/buckets";
import { readClock } from "@/lib/platform/clock";
import { pool } from "@/lib/platform/database";
import { log } from "@/lib/platform/log";
import { createEndpoint } from "@/lib/webhooks/create-endpoint";
import { actorOf, newAccount, setClock } from "./admin";
import { startBridge } from "./bridge";
import { integrator } from "./integrator";
import { RECEIVER_ENV, startReceiver } from "./receiver";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const TEN_IN_BRASILIA = Date.parse("2040-03-05T13:00:00Z");

export const institutionTokens = async () => (await readBucket(INSTITUTION)).tokens;
export const setInstitution = (tokens: number, capacity = 5000, refillPerMinute = 2500) =>
  syncInstitutionBucket({ tokens, capacity, refillPerMinute });

/** The data of an account's published events whose type starts with `prefix`, delivered or not, oldest first. */
export async function eventsOf({ accountId }: { accountId: string }, prefix: string) {
  const { rows } = await pool().query(
    `SELECT DISTINCT id, body FROM webhook_events
    WHERE starts_with(type, $1) AND body::json -> 'data' ->> 'accountId' = $2 ORDER BY id`,
    [prefix, accountId],
  );
  return rows.map(({ body }) => JSON.parse(body)).map(({ type, data }) => ({ type, ...data }));
}

/** Every row of every table, as one text. */
export async function dumpDatabase() {
  const { rows } = await pool().query(`
    SELECT query_to_xml(format('SELECT * FROM %I.%I', schemaname, tablename), false, false, '')::text AS contents
    FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`);
  return rows.map(({ contents }) => contents).join("\n");
}

/**
 * Puts this process behind a scripted provider. Each test starts at 10:00 in Brasília on a new day of the test clock,
 * with no scripts and a full institution bucket. Call it before anything reads the settings.
 */
export async function startGateway({ background = false, settings = {} } = {}) {
  const bridge = await startBridge();
  const receiver = await startReceiver();
  const env = { ...bridge.env, ...RECEIVER_ENV, BALDE_REQUESTS_PER_SECOND: "1000000", ...settings };
  Object.assign(process.env, env);
  // Each scripted failure of the provider is a warning.
  log.level = "error";
  if (background) await startBackgroundWork();

  beforeEach(async () => {
    bridge.reset();
    const daysPast = Math.floor(((await readClock()).getTime() - TEN_IN_BRASILIA) / DAY);
    await setClock(TEN_IN_BRASILIA + Math.max(0, daysPast + 2) * DAY);
    await setInstitution(5000);
  });
  afterAll(async () => {
    bridge.reset();
    await stopBackgroundWork();
    await Promise.all([bridge.close(), receiver.close()]);
  });

  /** A new account. If its tenant is new too, the receiver is its webhook endpoint. */
  async function open(options: Parameters<typeof newAccount>[0] = {}) {
    const account = await newAccount(options);
    if (!options.tenantId) {
      const actor = { ...(await actorOf(account.key)), accountId: null };
      receiver.secret = (await createEndpoint(actor, { url: receiver.url })).secret;
      receiver.requests.length = 0;
    }
    return integrator(account);
  }

  return { bridge, receiver, env, open };
}
