CREATE TYPE limit_state AS ENUM ('OK', 'NEAR', 'EXCEEDED');
CREATE TYPE signal_kind AS ENUM ('UNPAID_LOOKUPS', 'MISSING_KEYS', 'RANGE_WALK', 'SPREAD_SCAN', 'INSISTING',
  'TINY_PAYMENTS', 'PAYMENT_PROBING', 'OVERDUE_WARNING');

CREATE TABLE fleet_progress (
  id integer PRIMARY KEY DEFAULT 1 CHECK (id = 1),
  updated_at timestamptz(3) NOT NULL,
  settled_until timestamptz(3) NOT NULL
);

CREATE TABLE fleet_minutes (
  at timestamptz(3) PRIMARY KEY,
  found integer NOT NULL,
  not_found integer NOT NULL,
  rejected integer NOT NULL,
  malformed integer NOT NULL,
  failed integer NOT NULL,
  throttled integer NOT NULL,
  trip_ms double precision NOT NULL,
  payments integer NOT NULL,
  refusals integer NOT NULL
);
CREATE INDEX payments_completed_idx ON payments (ended_at) WHERE completed_cents > 0;

CREATE TABLE account_snapshots (
  account_id text PRIMARY KEY,
  tenant_id text NOT NULL,
  read_at timestamptz(3) NOT NULL,
  fingerprint text NOT NULL,
  rest_until timestamptz(3) NOT NULL,
  stale_at timestamptz(3),
  state limit_state NOT NULL,
  rule text,
  window_name text,
  totals jsonb NOT NULL,
  day_trips integer NOT NULL,
  day_not_found integer NOT NULL,
  keys integer NOT NULL,
  wasted_keys integer NOT NULL,
  ranges jsonb NOT NULL
) WITH (fillfactor = 70);
CREATE INDEX account_snapshots_tenant_id_idx ON account_snapshots (tenant_id);

CREATE TABLE signals (
  id text PRIMARY KEY,
  kind signal_kind NOT NULL,
  target_id text NOT NULL,
  tenant_id text NOT NULL,
  score integer NOT NULL,
  count integer NOT NULL,
  evidence jsonb NOT NULL,
  ongoing boolean NOT NULL,
  first_seen_at timestamptz(3) NOT NULL,
  last_seen_at timestamptz(3) NOT NULL,
  dismissed_count integer,
  snoozed_until timestamptz(3),
  note text,
  reviewed_by text,
  reviewed_at timestamptz(3)
);
CREATE UNIQUE INDEX signals_target_id_kind_key ON signals (target_id, kind);

-- A dismissed signal comes back once what it counts has doubled.
CREATE VIEW reviewed_signals AS
  SELECT *, CASE
    WHEN snoozed_until > (SELECT balde_now()) THEN 'SNOOZED'
    WHEN count < 2 * dismissed_count THEN 'DISMISSED'
    ELSE 'OPEN' END AS status
  FROM signals;
