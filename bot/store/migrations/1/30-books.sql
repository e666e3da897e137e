-- The ledger is append-only. Only a note can change, so that a person can be forgotten.
CREATE TRIGGER transfers_are_fixed
BEFORE UPDATE OF id, guild, key, reason, made_by, made_at ON transfers
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER transfers_are_kept BEFORE DELETE ON transfers
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER entries_are_fixed BEFORE UPDATE ON entries
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER entries_are_kept BEFORE DELETE ON entries
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

CREATE INDEX noted_transfers ON transfers (guild) WHERE note != '';

-- All that is left of a person who asked to be forgotten. No row points to their old player.
CREATE TABLE forgotten (
    digest BLOB PRIMARY KEY,  -- a keyed hash of the server's id and theirs
    barred INTEGER NOT NULL,
    refill_from INTEGER NOT NULL  -- the midnight after a refill on their last day, else 0
) WITHOUT ROWID;
