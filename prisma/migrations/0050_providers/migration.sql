CREATE TABLE woovi_credentials (
  account_id text PRIMARY KEY,
  sealed_app_id text NOT NULL,
  fingerprint text NOT NULL,
  updated_at timestamptz(3) NOT NULL
);

CREATE TABLE woovi_approvals (
  transfer_id text PRIMARY KEY,
  created_with text,
  outstanding integer NOT NULL DEFAULT 0,
  last_sent_at timestamptz(3),
  failure_reason text
);

CREATE TABLE sandbox_blocks (
  account_id text PRIMARY KEY,
  until timestamptz(3) NOT NULL
);

CREATE TABLE sandbox_transfers (
  id text PRIMARY KEY,
  seen_at timestamptz(3) NOT NULL
);
