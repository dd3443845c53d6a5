CREATE TABLE invitations (
  id text PRIMARY KEY,
  tenant_id text NOT NULL,
  email text NOT NULL,
  secret_hash text NOT NULL,
  inviter_id text NOT NULL,
  created_at timestamptz(3) NOT NULL,
  expires_at timestamptz(3) NOT NULL
);
CREATE UNIQUE INDEX invitations_secret_hash_key ON invitations (secret_hash);
CREATE UNIQUE INDEX invitations_tenant_id_email_key ON invitations (tenant_id, email);
