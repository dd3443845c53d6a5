ALTER TABLE buckets ADD COLUMN queue_yields_until timestamptz(3);
