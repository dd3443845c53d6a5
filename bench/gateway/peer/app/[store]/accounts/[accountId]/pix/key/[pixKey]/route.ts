// What a team would build instead of Balde: a key check, fifteen limiters, the provider and a log row.
import { createHash, randomUUID } from "node:crypto";
import { Redis } from "ioredis";
import pg from "pg";
import { type RateLimiterAbstract, RateLimiterPostgres, RateLimiterRedis, RateLimiterRes } from "rate-limiter-flexible";
import { Pool } from "undici";

const HOUR = 3600;
const DAY = 24 * HOUR;
const UNLIMITED = 1e9;
const WINDOW_SECONDS = [300, 900, 1800, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY, 30 * DAY];

type Limiters = { all: RateLimiterAbstract[]; notFound: RateLimiterAbstract };

const database = new pg.Pool({ connectionString: process.env.PEER_DATABASE_URL, max: 20 });
const limitersByPlan = new Map<string, Limiters>();
let redis: Redis | undefined;
let provider: Pool | undefined;

function createLimiter(store: string, keyPrefix: string, points: number, duration: number): RateLimiterAbstract {
  const options = { keyPrefix, points, duration };
  if (store === "postgres") {
    return new RateLimiterPostgres({ ...options, storeClient: database, tableName: "limits", tableCreated: true });
  }
  redis ??= new Redis({ path: process.env.PEER_REDIS_SOCKET, enableAutoPipelining: true });
  return new RateLimiterRedis({ ...options, storeClient: redis });
}

function limitersOf(store: string, perMinute: number, notFoundPer5min: number): Limiters {
  const plan = `${store} ${perMinute} ${notFoundPer5min}`;
  const limiters = limitersByPlan.get(plan) ?? {
    all: [
      createLimiter(store, "minute", perMinute, 60),
      createLimiter(store, "day", UNLIMITED, DAY),
      ...WINDOW_SECONDS.map((seconds) => createLimiter(store, `window-${seconds}`, UNLIMITED, seconds)),
    ],
    notFound: createLimiter(store, "not-found", notFoundPer5min, 300),
  };
  limitersByPlan.set(plan, limiters);
  return limiters;
}

type Params = { store: string; accountId: string; pixKey: string };

export async function GET(request: Request, context: { params: Promise<Params> }): Promise<Response> {
  const { store, accountId, pixKey } = await context.params;
  const secretHash = createHash("sha256")
    .update(request.headers.get("authorization") ?? "")
    .digest("hex");
  const { rows } = await database.query({
    name: "account",
    text: "SELECT per_minute, not_found FROM accounts JOIN api_keys USING (tenant) WHERE hash = $1 AND accounts.id = $2",
    values: [secretHash, accountId],
  });
  if (!rows[0]) return Response.json({ errorCode: "unauthorized" }, { status: 401 });

  const { all, notFound } = limitersOf(store, rows[0].per_minute, rows[0].not_found);
  const refusal = Response.json.bind(Response, { errorCode: "limit_exceeded" }, { status: 429 });
  try {
    // An outcome is not known yet, so its limiter is read now and consumed later.
    const [misses] = await Promise.all([notFound.get(accountId), ...all.map((limiter) => limiter.consume(accountId))]);
    if (misses?.remainingPoints === 0) return refusal();
  } catch (error) {
    if (error instanceof RateLimiterRes) return refusal();
    throw error;
  }

  provider ??= new Pool(process.env.PEER_PROVIDER_URL as string);
  const question = { key: pixKey, keyType: "EMAIL", accountId, payerDocument: "", endToEndId: randomUUID() };
  const reply = await provider.request({ method: "POST", path: "/lookups", body: JSON.stringify(question) });
  const answer = (await reply.body.json()) as { outcome: string; owner?: { name: string } };
  await Promise.all([
    answer.outcome === "NOT_FOUND" && notFound.penalty(accountId),
    database.query({
      name: "log",
      text: "INSERT INTO lookups (account_id, outcome) VALUES ($1, $2)",
      values: [accountId, answer.outcome],
    }),
  ]);
  if (!answer.owner) return Response.json({ errorCode: "pix_key_not_found" }, { status: 404 });
  return Response.json({ key: pixKey, ownerName: answer.owner.name, cached: false });
}
