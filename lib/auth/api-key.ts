import { createBatcher } from "@/lib/platform/batcher";
import { hashSecret } from "@/lib/platform/crypto";
import { BaldeError } from "@/lib/platform/errors";
import { gatewaySql } from "@/lib/platform/gateway-pool";
import { looksLikeId } from "@/lib/platform/ids";
import { log } from "@/lib/platform/log";
import { processWide } from "@/lib/platform/process-wide";
import type { Integrator } from "./actor";
import { spendRequest } from "./request-rate";

type Question = { secretHash: string; accountId: string | null };
type Row = { actor: Integrator | null; lastUseIsStale: boolean };

// LIMIT keeps each lateral join one probe per row, whatever the statistics say.
const READ_KEYS = {
  name: "read-api-keys",
  text: `
    SELECT k.last_used_at IS NULL OR k.last_used_at < now() - interval '1 minute' AS "lastUseIsStale",
      CASE WHEN k.id IS NOT NULL THEN json_build_object(
        'kind', 'integrator', 'id', k.id, 'name', k.name, 'tenantId', k.tenant_id, 'tenantStatus', t.status,
        'accountId', k.account_id, 'readOnly', k.read_only,
        'reached', (
          SELECT json_build_object('id', a.id, 'tenantId', a.tenant_id, 'payerId', a.payer_id,
            'acceptance', a.acceptance, 'status', a.status, 'tenantStatus', t.status)
          FROM accounts a
          WHERE a.id = coalesce(asked.account_id, k.account_id) AND (a.tenant_id = k.tenant_id) IS TRUE)
      ) END AS actor
    FROM unnest($1::text[], $2::text[]) WITH ORDINALITY AS asked (secret_hash, account_id, position)
    LEFT JOIN LATERAL (
      SELECT * FROM api_keys WHERE secret_hash = asked.secret_hash
        AND revoked_at IS NULL AND (expires_at IS NULL OR expires_at > now()) LIMIT 1) k ON true
    LEFT JOIN LATERAL (SELECT status FROM tenants WHERE id = k.tenant_id LIMIT 1) t ON true
    ORDER BY asked.position`,
};

const NOTE_USE = {
  name: "note-api-key-use",
  text: `
    UPDATE api_keys SET last_used_at = now()
    WHERE id IN (SELECT id FROM api_keys WHERE id = ANY ($1) FOR NO KEY UPDATE SKIP LOCKED)`,
};

// Never cached: a revocation or a suspension holds from the next request on every instance.
const readKey = processWide("apiKeyReader", () =>
  createBatcher(async (questions: Question[]) => {
    const rows = await gatewaySql<Row>(READ_KEYS, [
      questions.map((question) => question.secretHash),
      questions.map((question) => question.accountId),
    ]);
    const stale = rows.flatMap((row) => (row.actor && row.lastUseIsStale ? [row.actor.id] : []));
    if (stale.length > 0) {
      gatewaySql(NOTE_USE, [stale]).catch((error: Error) => log.warn({ reason: error.message }, "key use not noted"));
    }
    return rows.map((row) => row.actor);
  }),
);

/** Reads the key and, in the same statement, the account that the request is about. */
export async function authenticateApiKey(secret: string, accountId?: string): Promise<Integrator> {
  const secretHash = hashSecret(secret);
  spendRequest(secretHash);
  const actor = await readKey()({ secretHash, accountId: accountId && looksLikeId(accountId) ? accountId : null });
  if (!actor) throw new BaldeError("unauthorized");
  return actor;
}
