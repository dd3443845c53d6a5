-- PostgreSQL inlines a function only if it promises no more than its body does, and date_part is merely stable.
-- Otherwise each use in a statement is planned anew at every execution.
ALTER FUNCTION epoch_ms(timestamptz) STABLE;
