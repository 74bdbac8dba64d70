BEGIN;

-- The projector has a thread of its own. One that is up already stays where it is.
ALTER TABLE tournaments ADD COLUMN projector_channel_id INTEGER;
UPDATE tournaments SET projector_channel_id = channel_id WHERE projector_id OR ended;

-- A medal needs an answered card. A running tournament finds its own.
UPDATE tournaments SET state = json_set(state, '$.answered', json((
    SELECT json_group_array(CAST(key AS INTEGER)) FROM json_each(state, '$.entrants') WHERE EXISTS (
        SELECT 1 FROM attempts WHERE player_id = CAST(key AS INTEGER) AND mark IN ('right', 'wrong')
        AND at BETWEEN (SELECT min(made) FROM matches WHERE tournament_id = tournaments.id) AND tournaments.ended)
))) WHERE ended AND json_valid(state);

PRAGMA user_version = 4;
COMMIT;
