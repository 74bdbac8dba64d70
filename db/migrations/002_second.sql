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
    last_match INTEGER NOT NULL DEFAULT 0,
    began REAL NOT NULL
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

-- A class's clocks, for any game.
ALTER TABLE classes ADD COLUMN clocks TEXT NOT NULL DEFAULT '{}';
UPDATE classes SET clocks = json_patch('{}', json_object('tictac', tictac_seconds, 'checkers', checkers_seconds));
ALTER TABLE classes DROP COLUMN tictac_seconds;
ALTER TABLE classes DROP COLUMN checkers_seconds;

-- The outbox and the notices hold events (db/events.py) in place of text. Casting text reads the number at its start.
CREATE TEMP VIEW calls AS
SELECT id, class_id, channel_id, message_id, table_number, tournament_id, ended, json_object(
    'player_ids', json((SELECT json_group_array(player_id) FROM seats WHERE match_id = matches.id)),
    'board', json_object('channel_id', channel_id, 'message_id', iif(channel_id = home_id, message_id, NULL)),
    'table', table_number
) AS call FROM matches WHERE channel_id IS NOT NULL;

DELETE FROM outbox WHERE text LIKE '%One minute left%'; -- the boards say it now
UPDATE outbox SET text = CASE
    WHEN text LIKE '-# This invitation %' THEN json_object('type', 'InvitationClosed', 'how', CASE
        WHEN text LIKE '%replaced%' THEN 'replaced'
        WHEN text LIKE '%declined%' THEN 'declined'
        WHEN text LIKE '%cancelled%' THEN 'cancelled'
        WHEN text LIKE '%expired%' THEN 'expired'
        ELSE 'closed' END)
    WHEN text LIKE '-# This board has moved%' THEN json_object('type', 'BoardReplaced')
    WHEN text LIKE 'Game on! Go to <#%' THEN
        json_object('type', 'GameOn', 'board', json_object('channel_id', CAST(substr(text, 18) AS INTEGER)))
    WHEN text LIKE 'Game on!%' THEN json_object('type', 'GameOn')
    WHEN text LIKE '## Round %' THEN json_object(
        'type', 'TablesCalled',
        'round', CAST(substr(text, 10) AS INTEGER),
        'calls', json((SELECT json_group_array(json(call)) FROM calls c WHERE c.class_id = outbox.class_id
            AND ended IS NULL AND instr(text, '**Table ' || table_number || '**'))),
        'standings', json((SELECT json_object('channel_id', t.channel_id, 'message_id', t.message_id) FROM tournaments t
            WHERE instr(text, '/' || t.message_id || ')'))))
    ELSE json_object(
        'type', 'PlayResumed',
        'calls', json((SELECT json_group_array(json(call)) FROM calls c WHERE instr(text, '/' || c.message_id || ')'))))
END;
DROP VIEW calls;
ALTER TABLE outbox RENAME COLUMN text TO event;

UPDATE OR REPLACE notices SET text = CASE
    WHEN text LIKE 'I could not %' THEN json_object(
        'type', 'NotPosted',
        'what', CASE WHEN text LIKE '%a board%' THEN 'board' WHEN text LIKE '%the leaderboard%' THEN 'leaderboard'
            ELSE 'tournament' END,
        'channel_id', CAST(substr(text, instr(text, '<#') + 2) AS INTEGER),
        'obstacle', CASE
            WHEN instr(text, 'Give me ') THEN json_object('lacking', json_array(
                substr(text, instr(text, 'Give me ') + 8, instr(text, ' there.') - instr(text, 'Give me ') - 8)))
            WHEN instr(text, '(error ') THEN json_object('code', CAST(substr(text, instr(text, '(error ') + 7) AS INTEGER))
            ELSE json_object('channel_gone', json('true')) END)
    WHEN text LIKE 'The channel of class %' THEN
        json_object('type', 'ClassChannelDeleted', 'class_id', CAST(substr(text, 22) AS INTEGER))
    WHEN text LIKE 'A student erased%' THEN
        json_object('type', 'StudentErased', 'students_left', CAST(substr(text, instr(text, 'leaves ') + 7) AS INTEGER))
    WHEN text LIKE 'Two students you keep apart%' THEN json_object('type', 'KeptApartMet')
    WHEN text LIKE 'Table %' THEN json_object(
        'type', 'TableHoldsUpRound',
        'table', CAST(substr(text, 7) AS INTEGER),
        'round', CAST(substr(text, instr(text, 'and round ') + 10) AS INTEGER))
    WHEN text LIKE '%leaderboard is ready%' THEN json_object('type', 'WeekReady')
    ELSE json_object('type', 'WeekHasNoChannel')
END;
ALTER TABLE notices RENAME COLUMN text TO event;

-- A round has one bell, where each table had its own cap. The latest is kept, so that no table loses time.
UPDATE tournaments SET state = json_set(
    state,
    '$.bell', (SELECT max(json_extract(value, '$.ends')) FROM json_each(state, '$.rounds[#-1]')),
    '$.paused', json(iif((SELECT paused FROM classes WHERE id = class_id), 'true', 'false')),
    '$.why_over', CASE json_extract(state, '$.why_over')
        WHEN 'The teacher ended it early.' THEN 'teacher'
        WHEN 'There was no time for another round.' THEN 'no time'
        WHEN 'There was nobody left to pair.' THEN 'nobody left'
        WHEN 'I could no longer post in its channel.' THEN 'no channel' END
) WHERE json_valid(state);

-- Earlier answers keep their points.
ALTER TABLE attempts ADD COLUMN scores INTEGER NOT NULL DEFAULT 1;
ALTER TABLE attempts ADD COLUMN at_level INTEGER NOT NULL DEFAULT 1;
ALTER TABLE attempts ADD COLUMN blank INTEGER NOT NULL DEFAULT 2; -- which number was asked for: a, b or the result

ALTER TABLE players ADD COLUMN gone INTEGER NOT NULL DEFAULT 0; -- from the server
ALTER TABLE players ADD COLUMN alias_since REAL NOT NULL DEFAULT 0;
ALTER TABLE classes ADD COLUMN aliases_since REAL NOT NULL DEFAULT 0;

CREATE TABLE learners (
    id INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    state TEXT NOT NULL
);

CREATE TABLE term_summaries (
    id INTEGER PRIMARY KEY,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    ended REAL NOT NULL,
    summary TEXT NOT NULL
);
CREATE INDEX term_summaries_by_player ON term_summaries (player_id);

-- One row for each time that it is set. Who has done it is worked out from their answers in [starts, due).
CREATE TABLE homework (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    right_answers INTEGER NOT NULL,
    days INTEGER NOT NULL,
    deck TEXT NOT NULL,
    starts REAL NOT NULL,
    due REAL NOT NULL,
    weekly INTEGER NOT NULL,
    remind INTEGER NOT NULL,
    reminded INTEGER NOT NULL DEFAULT 0,
    weeks_off INTEGER NOT NULL DEFAULT 0, -- still to come
    status TEXT NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'closed', 'cancelled', 'holiday', 'skipped'))
);
CREATE INDEX homework_by_class ON homework (class_id);

INSERT INTO notices (class_id, at, event)
SELECT id, strftime('%s', 'now'), '{"type":"RoleNeedsAllowing"}' FROM classes WHERE teacher_role_id IS NOT NULL;
INSERT OR IGNORE INTO timers (job, ref, class_id, due, stamp)
SELECT 'notices', id, id, 0, 0 FROM classes WHERE teacher_role_id IS NOT NULL;

PRAGMA user_version = 2;
COMMIT;
