CREATE TABLE settings (
  id integer PRIMARY KEY DEFAULT 1 CHECK (id = 1),
  secret_fingerprint text,
  frozen_at timestamptz(3),
  fleet_policy jsonb NOT NULL DEFAULT '{}',
  policy_version integer NOT NULL DEFAULT 0
);
INSERT INTO settings DEFAULT VALUES;

-- The database's clock is the one that all instances share.
CREATE FUNCTION balde_now() RETURNS timestamptz LANGUAGE plpgsql AS $$
BEGIN
  RETURN coalesce((SELECT frozen_at FROM settings WHERE id = 1), date_trunc('milliseconds', clock_timestamp()));
END $$;

CREATE FUNCTION epoch_ms(moment timestamptz) RETURNS double precision LANGUAGE sql IMMUTABLE
RETURN round(date_part('epoch', moment) * 1000);

CREATE FUNCTION from_epoch_ms(ms double precision) RETURNS timestamptz LANGUAGE sql IMMUTABLE
RETURN to_timestamp(ms / 1000);

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;
