CREATE TYPE payment_kind AS ENUM ('SYNC', 'ASYNC', 'BIGPIX');
CREATE TYPE payment_status AS ENUM ('PENDING', 'COMPLETED', 'FAILED', 'PARTIAL');
CREATE TYPE payment_stage AS ENUM ('QUEUED', 'RESOLVING', 'SENT', 'ENDED');
CREATE TYPE ledger_kind AS ENUM ('CREDIT', 'RESERVE', 'DEBIT', 'RELEASE');

CREATE TABLE payments (
  id text PRIMARY KEY,
  tenant_id text NOT NULL,
  account_id text NOT NULL,
  payer_id text NOT NULL,
  external_id text NOT NULL,
  request_hash text NOT NULL,
  kind payment_kind NOT NULL,
  status payment_status NOT NULL,
  stage payment_stage NOT NULL,
  amount_cents bigint NOT NULL CHECK (amount_cents > 0),
  completed_cents bigint NOT NULL CHECK (completed_cents BETWEEN 0 AND amount_cents),
  sealed_request text NOT NULL,
  sealed_answer text,
  key_type key_type NOT NULL,
  masked_key text NOT NULL,
  key_hash text NOT NULL,
  end_to_end_id text,
  error_code text,
  error jsonb,
  waiting_for text,
  lane text,
  tokens_spent integer NOT NULL,
  progress jsonb NOT NULL,
  timeline jsonb NOT NULL,
  due_at timestamptz(3),
  created_at timestamptz(3) NOT NULL,
  ended_at timestamptz(3)
);
CREATE UNIQUE INDEX payments_account_id_external_id_key ON payments (account_id, external_id);
CREATE INDEX payments_account_id_created_at_id_idx ON payments (account_id, created_at, id)
  INCLUDE (completed_cents, ended_at);
CREATE INDEX payments_tenant_id_created_at_id_idx ON payments (tenant_id, created_at, id);
CREATE INDEX payments_tenant_id_status_idx ON payments (tenant_id, status);
CREATE INDEX payments_queued_idx ON payments (payer_id, lane, id) WHERE lane IS NOT NULL;
CREATE INDEX payments_open_idx ON payments (payer_id) WHERE kind = 'SYNC' AND stage = 'SENT' AND waiting_for IS NULL;
CREATE INDEX payments_paced_idx ON payments (id) WHERE waiting_for = 'pacing';
CREATE INDEX payments_pending_idx ON payments (account_id, created_at) WHERE status = 'PENDING';
CREATE INDEX payments_due_idx ON payments (payer_id, due_at) WHERE due_at IS NOT NULL;

CREATE TABLE transfers (
  id text PRIMARY KEY,
  payment_id text NOT NULL REFERENCES payments (id) ON DELETE RESTRICT ON UPDATE CASCADE,
  part integer NOT NULL,
  amount_cents bigint NOT NULL CHECK (amount_cents > 0),
  end_to_end_id text NOT NULL,
  provider_end_to_end_id text,
  status payment_status NOT NULL,
  technical boolean NOT NULL
);
CREATE UNIQUE INDEX transfers_payment_id_part_key ON transfers (payment_id, part);
CREATE INDEX transfers_end_to_end_id_idx ON transfers (end_to_end_id);
CREATE INDEX transfers_provider_end_to_end_id_idx ON transfers (provider_end_to_end_id)
  WHERE provider_end_to_end_id IS NOT NULL;

CREATE TABLE balances (
  account_id text PRIMARY KEY,
  available_cents bigint NOT NULL CHECK (available_cents >= 0),
  reserved_cents bigint NOT NULL CHECK (reserved_cents >= 0)
) WITH (fillfactor = 50);

CREATE TABLE ledger_entries (
  position bigserial PRIMARY KEY,
  account_id text NOT NULL,
  at timestamptz(3) NOT NULL,
  kind ledger_kind NOT NULL,
  amount_cents bigint NOT NULL CHECK (amount_cents > 0),
  reference text NOT NULL,
  available_cents bigint NOT NULL,
  reserved_cents bigint NOT NULL
);
-- A payment is reserved, debited and released at most once each, whatever the code does.
CREATE UNIQUE INDEX ledger_entries_account_id_reference_kind_key ON ledger_entries (account_id, reference, kind);
CREATE INDEX ledger_entries_account_id_position_idx ON ledger_entries (account_id, position);
CREATE TRIGGER ledger_entries_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_entries
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
