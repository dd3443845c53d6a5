CREATE TYPE tenant_status AS ENUM ('ACTIVE', 'SUSPENDED', 'DISABLED');
CREATE TYPE account_status AS ENUM ('ACTIVE', 'SUSPENDED');
CREATE TYPE acceptance AS ENUM ('SYNC', 'ASYNC');
CREATE TYPE operator_role AS ENUM ('viewer', 'operator', 'admin');

CREATE TABLE tenants (
  id text PRIMARY KEY,
  name text NOT NULL,
  status tenant_status NOT NULL DEFAULT 'ACTIVE',
  policy jsonb NOT NULL DEFAULT '{}',
  tightening jsonb NOT NULL DEFAULT '{}',
  policy_version integer NOT NULL DEFAULT 0,
  created_at timestamptz(3) NOT NULL
);

CREATE TABLE accounts (
  id text PRIMARY KEY,
  tenant_id text NOT NULL REFERENCES tenants (id) ON DELETE RESTRICT ON UPDATE CASCADE,
  name text NOT NULL,
  payer_id text NOT NULL REFERENCES buckets (id) ON DELETE RESTRICT ON UPDATE CASCADE,
  sealed_document text NOT NULL,
  acceptance acceptance NOT NULL DEFAULT 'ASYNC',
  status account_status NOT NULL DEFAULT 'ACTIVE',
  policy jsonb NOT NULL DEFAULT '{}',
  tightening jsonb NOT NULL DEFAULT '{}',
  policy_version integer NOT NULL DEFAULT 0,
  created_at timestamptz(3) NOT NULL
);
CREATE INDEX accounts_tenant_id_idx ON accounts (tenant_id);
CREATE INDEX accounts_payer_id_idx ON accounts (payer_id);

CREATE TABLE api_keys (
  id text PRIMARY KEY,
  tenant_id text NOT NULL REFERENCES tenants (id) ON DELETE RESTRICT ON UPDATE CASCADE,
  account_id text REFERENCES accounts (id) ON DELETE RESTRICT ON UPDATE CASCADE,
  name text NOT NULL,
  secret_hash text NOT NULL,
  hint text NOT NULL,
  read_only boolean NOT NULL DEFAULT false,
  created_at timestamptz(3) NOT NULL,
  last_used_at timestamptz(3),
  expires_at timestamptz(3),
  revoked_at timestamptz(3)
);
CREATE UNIQUE INDEX api_keys_secret_hash_key ON api_keys (secret_hash);
CREATE INDEX api_keys_tenant_id_idx ON api_keys (tenant_id);

CREATE TABLE users (
  id text PRIMARY KEY,
  email text NOT NULL,
  name text NOT NULL,
  password_hash text,
  tenant_id text REFERENCES tenants (id) ON DELETE RESTRICT ON UPDATE CASCADE,
  role operator_role,
  totp_secret text,
  totp_last_step integer,
  totp_required boolean NOT NULL DEFAULT false,
  created_at timestamptz(3) NOT NULL,
  CHECK ((tenant_id IS NULL) <> (role IS NULL))
);
CREATE UNIQUE INDEX users_email_key ON users (email);
CREATE INDEX users_tenant_id_idx ON users (tenant_id);

CREATE TABLE operator_tokens (
  id text PRIMARY KEY,
  user_id text NOT NULL REFERENCES users (id) ON DELETE CASCADE ON UPDATE CASCADE,
  name text NOT NULL,
  secret_hash text NOT NULL,
  hint text NOT NULL,
  created_at timestamptz(3) NOT NULL,
  revoked_at timestamptz(3)
);
CREATE UNIQUE INDEX operator_tokens_secret_hash_key ON operator_tokens (secret_hash);
CREATE INDEX operator_tokens_user_id_idx ON operator_tokens (user_id);
