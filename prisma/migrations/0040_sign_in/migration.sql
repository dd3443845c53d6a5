CREATE TABLE sessions (
  secret_hash text PRIMARY KEY,
  user_id text NOT NULL REFERENCES users (id) ON DELETE CASCADE ON UPDATE CASCADE,
  password_stamp text NOT NULL,
  single_sign_on boolean NOT NULL,
  enrolment text,
  expires_at timestamptz(3) NOT NULL
);
CREATE INDEX sessions_user_id_idx ON sessions (user_id);

CREATE TABLE sign_in_attempts (
  key text PRIMARY KEY,
  points integer NOT NULL,
  expire timestamptz(3)
);
