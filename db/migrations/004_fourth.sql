BEGIN;

-- The projector has a thread of its own. One that is up already stays where it is.
ALTER TABLE tournaments ADD COLUMN projector_channel_id INTEGER;
UPDATE tournaments SET projector_channel_id = channel_id WHERE projector_id OR ended;

PRAGMA user_version = 4;
COMMIT;
