import type { Database } from "@/lib/platform/database";
import { newId } from "@/lib/platform/ids";
import type { Finding } from "./finding";

/** Raises or updates what was seen, and ages what was not. An operator's review of a signal is left as it is. */
export async function recordFindings(database: Database, findings: Finding[], now: Date): Promise<void> {
  const rows = findings.map(({ seen, ...finding }) => ({ ...finding, ...(seen && { id: newId("sig"), ...seen }) }));
  await database.$executeRaw`
    WITH finding AS (
      SELECT * FROM json_to_recordset(${JSON.stringify(rows)}::json) AS finding (
        id text, kind signal_kind, "targetId" text, "tenantId" text, score int, evidence jsonb, residue int)),
    gone AS (
      DELETE FROM signals s USING finding f
      WHERE (s.target_id, s.kind) = (f."targetId", f.kind) AND f.id IS NULL AND f.residue * 2 < s.count),
    past AS (
      UPDATE signals s SET ongoing = false, score = s.score / 2 FROM finding f
      WHERE (s.target_id, s.kind) = (f."targetId", f.kind) AND f.id IS NULL AND f.residue * 2 >= s.count AND s.ongoing)
    INSERT INTO signals (id, kind, target_id, tenant_id, score, count, evidence, ongoing, first_seen_at, last_seen_at)
    SELECT id, kind, "targetId", "tenantId", score, (evidence->>'count')::int, evidence, true, ${now}, ${now}
    FROM finding WHERE id IS NOT NULL
    ON CONFLICT (target_id, kind) DO UPDATE SET score = excluded.score, count = excluded.count,
      evidence = excluded.evidence, ongoing = true, last_seen_at = excluded.last_seen_at`;
}
