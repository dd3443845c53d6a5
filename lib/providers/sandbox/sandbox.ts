import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { prisma } from "@/lib/platform/database";
import { type Directory, type LookupAnswer, ProviderError, type Settlement, type TransferAnswer } from "../provider";
import {
  MISSING_KEY_PREFIXES,
  SANDBOX_AMOUNTS_CENTS,
  SANDBOX_BLOCK_SECONDS,
  SANDBOX_KEYS,
  SANDBOX_PENDING_SECONDS,
  SANDBOX_RATE_LIMIT_SECONDS,
  SANDBOX_SLOW_SECONDS,
} from "./catalogue";
import { inventOwner } from "./owner";

const BLOCKS_REFRESH_MS = 500;
const REFUSED: TransferAnswer = { status: "FAILED", reason: "The recipient's account is closed." };

/** Nothing extends a live block, so a probe with the blocking key can't keep it from lifting. */
async function block(accountId: string): Promise<void> {
  await prisma().$executeRaw`
    INSERT INTO sandbox_blocks VALUES (${accountId}, balde_now() + ${SANDBOX_BLOCK_SECONDS}::int * interval '1 second')
    ON CONFLICT (account_id) DO UPDATE SET until = excluded.until WHERE sandbox_blocks.until <= balde_now()`;
}

async function readBlockedAccounts(): Promise<Set<string>> {
  const rows = await prisma().$queryRaw<{ id: string }[]>`
    SELECT account_id AS id FROM sandbox_blocks WHERE until > balde_now()`;
  return new Set(rows.map(({ id }) => id));
}

/** Seconds of real time since the transfer was first seen; null if this is the first time. */
async function sightTransfer(id: string): Promise<number | null> {
  const [row] = await prisma().$queryRaw<{ seconds: number }[]>`
    WITH first_sight AS (INSERT INTO sandbox_transfers VALUES (${id}, now()) ON CONFLICT DO NOTHING)
    SELECT extract(epoch FROM now() - seen_at)::float8 AS seconds FROM sandbox_transfers WHERE id = ${id}`;
  return row?.seconds ?? null;
}

/** A provider that invents its answers, and goes wrong on demand: see the catalogue. */
export function sandbox(): Directory & Settlement {
  const blocks = new LRUCache<"all", Set<string>>({ max: 1, ttl: BLOCKS_REFRESH_MS, fetchMethod: readBlockedAccounts });

  // The list spares ordinary lookups a query. It is read again for an account on it, so that a block lifts on time.
  async function isBlocked(accountId: string): Promise<boolean> {
    return (await blocks.forceFetch("all")).has(accountId) && (await readBlockedAccounts()).has(accountId);
  }

  return {
    async lookUp(question, signal): Promise<LookupAnswer> {
      const { key, keyType, accountId } = question;
      if (key === SANDBOX_KEYS.blocked) {
        await block(accountId);
        (await blocks.forceFetch("all")).add(accountId);
      }
      if (await isBlocked(accountId)) return { outcome: "BLOCKED" };
      if (key.startsWith(MISSING_KEY_PREFIXES[keyType])) return { outcome: "NOT_FOUND" };

      switch (key) {
        case SANDBOX_KEYS.rejected:
          return { outcome: "REJECTED" };
        case SANDBOX_KEYS.rateLimited:
          return { outcome: "RATE_LIMITED", retryAfterSeconds: SANDBOX_RATE_LIMIT_SECONDS };
        case SANDBOX_KEYS.error:
          throw new ProviderError("the sandbox's error key was used");
        case SANDBOX_KEYS.timeout:
          return new Promise(() => {});
        case SANDBOX_KEYS.slow:
          return sleep(SANDBOX_SLOW_SECONDS * 1000, inventOwner(question), { signal });
        case SANDBOX_KEYS.uncacheable:
          return { ...inventOwner(question), maxAgeSeconds: 0 };
        default:
          return inventOwner(question);
      }
    },

    async transfer(id, { amountCents }): Promise<TransferAnswer> {
      switch (amountCents) {
        case SANDBOX_AMOUNTS_CENTS.failed:
          return REFUSED;
        case SANDBOX_AMOUNTS_CENTS.technicalFailure:
          return { status: "FAILED", reason: "The settlement system timed out.", technical: true };
        case SANDBOX_AMOUNTS_CENTS.pending:
        case SANDBOX_AMOUNTS_CENTS.pendingThenFailed:
          if (((await sightTransfer(id)) ?? 0) < SANDBOX_PENDING_SECONDS) return { status: "PENDING" };
          return amountCents === SANDBOX_AMOUNTS_CENTS.pending ? { status: "COMPLETED" } : REFUSED;
        case SANDBOX_AMOUNTS_CENTS.lostAnswer:
          if ((await sightTransfer(id)) === null) throw new ProviderError("the sandbox lost the answer, as asked");
          return { status: "COMPLETED" };
        default:
          return { status: "COMPLETED" };
      }
    },
  };
}
