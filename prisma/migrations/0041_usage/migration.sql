-- Technical failures are in no running total, so an account's traffic chart counts them from the log.
CREATE INDEX lookups_errors_idx ON lookups (account_id, at) WHERE outcome = 'ERROR';
