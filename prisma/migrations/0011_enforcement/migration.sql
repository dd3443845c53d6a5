CREATE TYPE enforcement_kind AS ENUM ('WARN', 'TIGHTEN', 'LIFT', 'SUSPEND', 'DISABLE', 'REACTIVATE');
CREATE TYPE review_status AS ENUM ('PENDING', 'APPROVED', 'DECLINED');

CREATE TABLE audit_entries (
  position integer PRIMARY KEY,
  id text NOT NULL,
  at timestamptz(3) NOT NULL,
  actor_kind text NOT NULL,
  actor_id text NOT NULL,
  actor_name text NOT NULL,
  action text NOT NULL,
  target_type text NOT NULL,
  target_id text NOT NULL,
  target_name text,
  tenant_id text,
  reason text,
  before text NOT NULL,
  after text NOT NULL,
  previous_hash text NOT NULL,
  hash text NOT NULL
);
CREATE UNIQUE INDEX audit_entries_id_key ON audit_entries (id);
CREATE INDEX audit_entries_target_id_position_idx ON audit_entries (target_id, position);
CREATE INDEX audit_entries_tenant_id_position_idx ON audit_entries (tenant_id, position);
CREATE TRIGGER audit_entries_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_entries
FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
-- Otherwise a session could skip the trigger by calling itself a replica.
ALTER TABLE audit_entries ENABLE ALWAYS TRIGGER audit_entries_append_only;

CREATE TABLE enforcement_actions (
  position serial PRIMARY KEY,
  id text NOT NULL,
  tenant_id text NOT NULL,
  account_id text,
  at timestamptz(3) NOT NULL,
  action enforcement_kind NOT NULL,
  reason text NOT NULL,
  operator text NOT NULL,
  deadline timestamptz(3),
  limits jsonb,
  evidence jsonb,
  ended_at timestamptz(3)
);
CREATE UNIQUE INDEX enforcement_actions_id_key ON enforcement_actions (id);
CREATE INDEX enforcement_actions_tenant_id_position_idx ON enforcement_actions (tenant_id, position);
CREATE INDEX enforcement_actions_account_id_position_idx ON enforcement_actions (account_id, position);

CREATE TABLE notice_acknowledgements (
  tenant_id text NOT NULL,
  notice_id text NOT NULL,
  at timestamptz(3) NOT NULL,
  acknowledged_by text NOT NULL,
  PRIMARY KEY (tenant_id, notice_id)
);

CREATE TABLE policy_reviews (
  id text PRIMARY KEY,
  tenant_id text NOT NULL,
  account_id text NOT NULL REFERENCES accounts (id) ON DELETE RESTRICT ON UPDATE CASCADE,
  created_at timestamptz(3) NOT NULL,
  requested_by text NOT NULL,
  message text NOT NULL,
  limits jsonb NOT NULL,
  evidence jsonb NOT NULL,
  status review_status NOT NULL DEFAULT 'PENDING',
  reply text,
  granted jsonb,
  answered_at timestamptz(3)
);
CREATE INDEX policy_reviews_tenant_id_created_at_id_idx ON policy_reviews (tenant_id, created_at, id);
CREATE INDEX policy_reviews_account_id_idx ON policy_reviews (account_id);
CREATE INDEX policy_reviews_status_created_at_id_idx ON policy_reviews (status, created_at, id);
