CREATE TYPE key_type AS ENUM ('CPF', 'CNPJ', 'PHONE', 'EMAIL', 'EVP');
CREATE TYPE lookup_origin AS ENUM ('EXPLICIT', 'PIX_OUT');
CREATE TYPE lookup_outcome AS ENUM ('PENDING', 'FOUND', 'NOT_FOUND', 'REJECTED', 'MALFORMED', 'ERROR');
CREATE TYPE trip_failure AS ENUM ('TECHNICAL', 'BLOCKED', 'RATE_LIMITED', 'ORPHANED');
CREATE TYPE refusal_cause AS ENUM
  ('POLICY', 'PAYER_BUCKET', 'INSTITUTION_BUCKET', 'PROVIDER_BLOCK', 'PROVIDER_RATE_LIMIT');

-- Half-empty pages let these much-updated rows be rewritten in place.
CREATE TABLE buckets (
  id text PRIMARY KEY,
  capacity integer NOT NULL,
  refill_per_minute integer NOT NULL,
  tokens integer NOT NULL,
  refill_from timestamptz(3),
  trips_in_flight integer NOT NULL DEFAULT 0
) WITH (fillfactor = 50);
INSERT INTO buckets (id, capacity, refill_per_minute, tokens) VALUES ('institution', 5000, 2500, 5000);

CREATE TABLE meter_totals (
  account_id text NOT NULL,
  at timestamptz(3) NOT NULL,
  lookups bigint NOT NULL,
  unresolved bigint NOT NULL,
  not_found bigint NOT NULL,
  transfers bigint NOT NULL,
  refused bigint NOT NULL,
  uncounted bigint NOT NULL,
  PRIMARY KEY (account_id, at)
);

CREATE TABLE account_guards (
  account_id text PRIMARY KEY,
  blocked_at timestamptz(3),
  next_probe_at timestamptz(3),
  paused_until timestamptz(3),
  near_noticed jsonb NOT NULL DEFAULT '{}'
);

-- Truncating an emptied table takes a lock that would stall every lookup.
CREATE TABLE pending_trips (
  id text PRIMARY KEY,
  tenant_id text NOT NULL,
  account_id text NOT NULL,
  payer_id text NOT NULL,
  at timestamptz(3) NOT NULL,
  origin lookup_origin NOT NULL,
  key_type key_type NOT NULL,
  masked_key text NOT NULL,
  key_hash text NOT NULL,
  range_hash text,
  payment_id text,
  orphan_at timestamptz(3) NOT NULL
) WITH (vacuum_truncate = false);
CREATE INDEX pending_trips_payer_id_idx ON pending_trips (payer_id);

CREATE TABLE lookups (
  id text NOT NULL,
  tenant_id text NOT NULL,
  account_id text NOT NULL,
  at timestamptz(3) NOT NULL,
  origin lookup_origin NOT NULL,
  outcome lookup_outcome NOT NULL,
  failure trip_failure,
  counted boolean NOT NULL,
  key_type key_type,
  masked_key text NOT NULL,
  key_hash text NOT NULL,
  range_hash text,
  payment_id text,
  trip_ms integer,
  -- With these two, a backtest reads an account's history from the index alone.
  PRIMARY KEY (account_id, at, id) INCLUDE (origin, outcome)
);
CREATE INDEX lookups_tenant_id_at_id_idx ON lookups (tenant_id, at, id);
CREATE INDEX lookups_key_hash_at_idx ON lookups (key_hash, at);
CREATE INDEX lookups_tenant_id_outcome_origin_idx ON lookups (tenant_id, outcome, origin);
CREATE TRIGGER lookups_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON lookups
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

CREATE VIEW lookup_log AS
  SELECT id, tenant_id, account_id, at, origin, outcome, failure, counted, key_type, masked_key, key_hash, payment_id,
    trip_ms
  FROM lookups
  UNION ALL
  SELECT id, tenant_id, account_id, at, origin, 'PENDING'::lookup_outcome, NULL::trip_failure, false, key_type,
    masked_key, key_hash, payment_id, NULL::integer
  FROM pending_trips;

CREATE TABLE refusals (
  id text PRIMARY KEY,
  tenant_id text NOT NULL,
  account_id text NOT NULL,
  at timestamptz(3) NOT NULL,
  origin lookup_origin NOT NULL,
  cause refusal_cause NOT NULL,
  error_code text NOT NULL,
  message text NOT NULL,
  rule text,
  window_name text,
  measured double precision,
  limit_value double precision,
  retry_after_seconds integer NOT NULL,
  numbers jsonb,
  key_type key_type,
  masked_key text NOT NULL,
  key_hash text NOT NULL,
  payment_id text
);
CREATE INDEX refusals_account_id_at_id_idx ON refusals (account_id, at, id);
CREATE INDEX refusals_tenant_id_at_id_idx ON refusals (tenant_id, at, id);

CREATE TABLE cache_entries (
  key_hash text NOT NULL,
  account_id text NOT NULL,
  sealed_answer text NOT NULL,
  end_to_end_id text NOT NULL,
  trip_at timestamptz(3) NOT NULL,
  expires_at timestamptz(3) NOT NULL,
  used boolean NOT NULL,
  delete_at timestamptz(3) NOT NULL,
  PRIMARY KEY (key_hash, account_id)
);
CREATE INDEX cache_entries_delete_at_idx ON cache_entries (delete_at);

CREATE TABLE denials (
  key_hash text PRIMARY KEY,
  denied_at timestamptz(3) NOT NULL,
  expires_at timestamptz(3) NOT NULL
);
CREATE INDEX denials_denied_at_idx ON denials (denied_at);
