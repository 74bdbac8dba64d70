BEGIN;

-- Overwriting erased rows is still owed once their class has gone, so a timer may have no class.
CREATE TABLE new_timers (
    job TEXT NOT NULL,
    ref INTEGER NOT NULL,
    class_id INTEGER REFERENCES classes ON DELETE CASCADE,
    due REAL NOT NULL,
    stamp INTEGER NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (job, ref)
) WITHOUT ROWID;
INSERT INTO new_timers SELECT * FROM timers;
DROP TABLE timers;
ALTER TABLE new_timers RENAME TO timers;
CREATE INDEX timers_by_due ON timers (due);

ALTER TABLE classes ADD COLUMN removed REAL; -- when its server removed the bot

-- Play that is being deleted a batch at a time: one student's, or all of a class's up to these ids.
CREATE TABLE erasures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    player_id INTEGER,
    last_attempt INTEGER NOT NULL DEFAULT 0,
    last_match INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX attempts_by_class ON attempts (class_id);
CREATE INDEX matches_by_class ON matches (class_id);

-- The roster numbers of erased students, so that a restore can erase them again. It outlives their class.
CREATE TABLE erased (
    salt TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    PRIMARY KEY (salt, player_id)
) WITHOUT ROWID;
INSERT INTO erased SELECT salt, p.id FROM players p JOIN classes c ON c.id = class_id WHERE user_id IS NULL;

PRAGMA user_version = 2;
COMMIT;
