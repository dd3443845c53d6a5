CREATE TYPE webhook_disabled_reason AS ENUM ('GONE', 'FAILING', 'PAUSED');
CREATE TYPE webhook_event_status AS ENUM ('PENDING', 'DELIVERED', 'FAILED');

CREATE TABLE webhook_endpoints (
  id text PRIMARY KEY,
  tenant_id text NOT NULL,
  url text NOT NULL,
  description text,
  events text[],
  sealed_secret text NOT NULL,
  sealed_previous_secret text,
  previous_secret_expires_at timestamptz(3),
  failing_since timestamptz(3),
  disabled_reason webhook_disabled_reason,
  disabled_at timestamptz(3),
  deleted boolean NOT NULL DEFAULT false,
  created_at timestamptz(3) NOT NULL
);
CREATE INDEX webhook_endpoints_tenant_id_idx ON webhook_endpoints (tenant_id);

CREATE TABLE webhook_events (
  endpoint_id text NOT NULL,
  id text NOT NULL,
  type text NOT NULL,
  lane smallint NOT NULL,
  at timestamptz(3) NOT NULL,
  body text NOT NULL,
  status webhook_event_status NOT NULL DEFAULT 'PENDING',
  attempt_count integer NOT NULL DEFAULT 0,
  failure_count integer NOT NULL DEFAULT 0,
  due_at timestamptz(3),
  lease_id text,
  PRIMARY KEY (id, endpoint_id),
  CHECK ((status = 'PENDING') = (due_at IS NOT NULL))
) WITH (autovacuum_vacuum_scale_factor = 0.02);
CREATE INDEX webhook_events_endpoint_id_at_id_idx ON webhook_events (endpoint_id, at, id);
CREATE INDEX webhook_events_due_idx ON webhook_events (endpoint_id, lane, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX webhook_events_failed_idx ON webhook_events (endpoint_id, at, id) WHERE status = 'FAILED';

CREATE TABLE webhook_attempts (
  id text PRIMARY KEY,
  endpoint_id text NOT NULL,
  event_id text NOT NULL,
  event_type text NOT NULL,
  at timestamptz(3) NOT NULL,
  duration_ms integer NOT NULL,
  status_code integer,
  error text,
  response text NOT NULL
);
CREATE INDEX webhook_attempts_endpoint_id_at_id_idx ON webhook_attempts (endpoint_id, at, id);
CREATE INDEX webhook_attempts_event_id_idx ON webhook_attempts (event_id);
