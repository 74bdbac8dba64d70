BEGIN;

-- The projector has a thread of its own. One that is up already stays where it is.
ALTER TABLE tournaments ADD COLUMN projector_channel_id INTEGER;
UPDATE tournaments SET projector_channel_id = channel_id WHERE projector_id OR ended;

ALTER TABLE matches ADD COLUMN ping_id INTEGER; -- a message under its board

-- A medal needs an answered card. A running tournament finds its own.
UPDATE tournaments SET state = json_set(state, '$.answered', json((
    SELECT json_group_array(CAST(key AS INTEGER)) FROM json_each(state, '$.entrants') WHERE EXISTS (
        SELECT 1 FROM attempts WHERE player_id = CAST(key AS INTEGER) AND mark IN ('right', 'wrong')
        AND at BETWEEN (SELECT min(made) FROM matches WHERE tournament_id = tournaments.id) AND tournaments.ended)
))) WHERE ended AND json_valid(state);

-- A hint is a mark, and an answer that had help is stored too. Only a new table can allow a new mark.
DROP VIEW marked;
DROP TRIGGER tally_up;
DROP TRIGGER tally_down;
CREATE TABLE new_attempts (
    id INTEGER PRIMARY KEY,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    match_id INTEGER,
    at REAL NOT NULL,
    day TEXT NOT NULL,
    game TEXT NOT NULL, -- tictac, checkers, practice, starter or check
    solo INTEGER NOT NULL, -- practice, or against the computer
    a INTEGER,
    op TEXT,
    b INTEGER,
    mark TEXT NOT NULL,
    answer, -- with no type, or SQLite would turn '0.1' into the nearest binary number
    steal INTEGER NOT NULL,
    seconds REAL,
    scores INTEGER NOT NULL DEFAULT 1, -- 0 only for easy cards in earlier formats, so that past weeks' points stand
    blank INTEGER NOT NULL DEFAULT 2,
    skill TEXT NOT NULL DEFAULT '',
    taught INTEGER NOT NULL DEFAULT 0,
    helped INTEGER NOT NULL DEFAULT 0,
    question TEXT -- a card in a teacher's own words, in place of a, op and b
);
INSERT INTO new_attempts SELECT *, 0, NULL FROM attempts;
DROP TABLE attempts;
ALTER TABLE new_attempts RENAME TO attempts;
-- Of a hint, only its time was kept.
INSERT INTO attempts (class_id, player_id, at, day, game, solo, mark, steal, helped)
    SELECT class_id, learners.id, value, date(value, 'unixepoch'), 'practice', 1, 'hint', 0, 1
    FROM learners, json_each(iif(json_valid(state), state, '{}'), '$.hints');
CREATE INDEX attempts_by_player ON attempts (player_id, at);
CREATE INDEX attempts_by_class ON attempts (class_id);
CREATE INDEX attempts_by_skill ON attempts (player_id, skill, at);

CREATE VIEW marked AS SELECT *, mark = 'right' AS right_answers, mark != 'timeout' AS tried, mark = 'pass' AS passes,
    mark = 'timeout' AS timeouts, mark = 'right' AND scores AS points, iif(mark = 'timeout', 0, at) AS last_played,
    mark = 'hint' AS hints
FROM attempts WHERE NOT helped;

ALTER TABLE tallies ADD COLUMN hints INTEGER NOT NULL DEFAULT 0;

CREATE TRIGGER tally_up AFTER INSERT ON attempts BEGIN
    INSERT INTO tallies
        SELECT player_id, day, solo, game, skill, right_answers, tried, passes, timeouts, points, last_played, hints
        FROM marked WHERE id = NEW.id
    ON CONFLICT DO UPDATE SET (right_answers, tried, passes, timeouts, points, last_played, hints) = (
        right_answers + excluded.right_answers, tried + excluded.tried, passes + excluded.passes,
        timeouts + excluded.timeouts, points + excluded.points, max(last_played, excluded.last_played),
        hints + excluded.hints);
END;

CREATE TRIGGER tally_down BEFORE DELETE ON attempts WHEN NOT OLD.helped BEGIN
    UPDATE tallies SET (right_answers, tried, passes, timeouts, points, hints) = (
        SELECT tallies.right_answers - right_answers, tallies.tried - tried, tallies.passes - passes,
            tallies.timeouts - timeouts, tallies.points - points, tallies.hints - hints
        FROM marked WHERE id = OLD.id)
    WHERE (player_id, day, solo, game, skill) = (OLD.player_id, OLD.day, OLD.solo, OLD.game, OLD.skill);
    DELETE FROM tallies
    WHERE (player_id, day, solo, game, skill) = (OLD.player_id, OLD.day, OLD.solo, OLD.game, OLD.skill)
        AND tried + timeouts = 0;
END;

-- Of how a seat came by its cards, all that matters now is whether a teacher chose them.
UPDATE matches SET state = json_set(state, '$.seats', json((
    SELECT json_group_array(json_set(value, '$[11]', json(iif(
        json_extract(value, '$[11][3]') NOT IN ('', 'own-level')
            AND (json_extract(value, '$[11][1]') OR tournament_id),
        'true', 'false'))))
    FROM json_each(state, '$.seats')
))) WHERE json_valid(state);

-- A practice knows which homework it is, and a card's first try may be a hint.
UPDATE practices SET state = json_set(state, '$.homework_id',
    (SELECT max(id) FROM homework WHERE class_id = practices.class_id AND status IN ('open', 'closed')))
WHERE json_valid(state) AND json_extract(state, '$.homework');
UPDATE practices SET state = json_set(state, '$.first_try', json_array(0, json(json_extract(state, '$.card')), 'hint'))
WHERE json_valid(state) AND json_extract(state, '$.help') IN ('hint', 'retry', 'copy')
    AND json_extract(state, '$.first_try') IS NULL;

-- Work on homework keeps the time of each right answer. Only the latest was known, which gives the same marks.
UPDATE homework_done SET done = json_object(
    'right_at', json((
        WITH RECURSIVE counted (n, at) AS (
            SELECT json_extract(done, '$.right'), json_extract(done, '$.last_right')
            UNION ALL SELECT n - 1, at FROM counted WHERE n > 1)
        SELECT json_group_array(at) FROM counted WHERE n)),
    'days', json((SELECT json_group_object(value, 0) FROM json_each(done, '$.days'))),
    'cards', ifnull(json_extract(done, '$.tries'), 0),
    'first_time', iif(json_extract(done, '$.tries'), NULL, 0),
    'excused', json(iif(json_extract(done, '$.excused'), 'true', 'false'))
) WHERE json_valid(done);

-- Next week's homework waits as a row of its own, so that changing this week's does not move it.
ALTER TABLE homework ADD COLUMN not_before REAL NOT NULL DEFAULT 0;
ALTER TABLE homework DROP COLUMN reminded;
ALTER TABLE homework ADD COLUMN reminder_id INTEGER;
INSERT INTO homework (class_id, channel_id, assignment, starts, due, shift, not_before, status)
    SELECT class_id, channel_id, assignment, due, due, shift, due, 'holiday' FROM homework
    WHERE status = 'open' AND json_valid(assignment) AND json_extract(assignment, '$.weekly');
REPLACE INTO timers (job, ref, class_id, due, stamp)
    SELECT 'homework', id, class_id, 0, 0 FROM homework WHERE status IN ('open', 'holiday');
DELETE FROM outbox WHERE json_valid(event) AND json_extract(event, '$.type') = 'HomeworkDueSoon';

-- A student is now their start, and then their answers. The start has their stars and facts, and each level as a
-- teacher's Move. A Move left a level with 25 cards, so one that may have been is put before the cards that it has had
-- since. Any other goes first, as does a level that had not seen all of their answers.
CREATE TEMP TABLE steps AS WITH topics (topic, skills) AS (VALUES
    ('adding-and-subtracting', '["within-10","teens","crossing-ten","two-digits","carrying-and-borrowing"]'),
    ('negative-numbers', '["crossing-zero","adding-a-negative","subtracting-a-negative","larger-integers"]'),
    ('times-tables', '["tables-2-5-10","tables-3-4","tables-6-to-9","tables-11-12","division-facts","missing-factors"]'),
    ('further-skills', '["multiplying-negatives","squares-and-roots","percentages-of-an-amount"]')
) SELECT topic, value AS skill, key AS step FROM topics, json_each(skills);
CREATE TEMP TABLE old_levels AS SELECT l.id, key AS topic,
    ifnull((SELECT step + 1 FROM steps WHERE skill = json_extract(value, '$.behind')), 0) AS step,
    json_extract(value, '$.cards') - 25 AS cards_since,
    json_extract(value, '$.right') >= 25 AND json_extract(value, '$.telling') >= 12
        AND json_extract(state, '$.knowledge.cards') >= (
            SELECT count(*) FROM marked WHERE player_id = l.id AND at < json_extract(state, '$.seen_up_to[0]')
            AND tried AND NOT steal AND game != 'checkers' AND skill IN (SELECT skill FROM steps)) AS may_be_a_move,
    ifnull(json_extract(state, '$.seen_up_to[0]'), 0) AS seen
FROM learners l, json_each(iif(json_valid(state), state, '{}'), '$.knowledge.levels')
WHERE json_extract(value, '$.cards') >= 10;
CREATE TEMP TABLE moves AS WITH latest AS (
    SELECT o.id, o.topic, at, row_number() OVER (PARTITION BY o.id, o.topic ORDER BY at DESC) AS age
    FROM old_levels o JOIN steps s ON s.topic = o.topic JOIN marked m ON m.player_id = o.id AND m.skill = s.skill
    WHERE may_be_a_move AND tried AND NOT steal AND at <= seen
), before (id, topic, at) AS (
    SELECT id, topic, max(at) FROM latest JOIN old_levels USING (id, topic) WHERE age > cards_since GROUP BY 1, 2
) SELECT id, topic, step, ifnull(at + 0.001, 0) AS at,
    date(coalesce(at, (SELECT min(at) FROM marked WHERE player_id = o.id), nullif(seen, 0),
        (SELECT joined FROM players WHERE id = o.id)), 'unixepoch') AS day
FROM old_levels o LEFT JOIN before USING (id, topic);
CREATE INDEX temp.moves_by_player ON moves (id, at);
ALTER TABLE learners ADD COLUMN start TEXT;
UPDATE learners SET start = json_object(
    'set_by_teacher', json(ifnull(json_extract(state, '$.set_by_teacher'), '[]')),
    'moves', json((SELECT json_group_array(json_array(at, day, topic, step))
        FROM (SELECT * FROM moves WHERE id = learners.id ORDER BY at))),
    'knowledge', json_object(
        'records', json((
            SELECT json_group_object(key, json_array(
                'not seen', date(json_extract(value, '$[3]'), 'unixepoch'), json_extract(value, '$[2]')))
            FROM json_each(state, '$.knowledge.skills') WHERE json_extract(value, '$[1]') OR json_extract(value, '$[2]'))),
        'facts', json((
            SELECT json_group_object(key, json_array(
                json(json_extract(value, '$[0]')), json_extract(value, '$[1]'),
                json(iif(json_extract(value, '$[2]'), 'true', 'false')), date(json_extract(value, '$[3]'), 'unixepoch')))
            FROM json_each(state, '$.knowledge.facts') WHERE json_extract(value, '$[3]') < ifnull(
                (SELECT min(at) - 1 FROM marked WHERE player_id = learners.id), 1e12)))
    )
) WHERE json_valid(state);
UPDATE learners SET state = start WHERE start NOT NULL;
DROP TABLE steps;
DROP TABLE old_levels;
DROP TABLE moves;
DROP INDEX attempts_by_skill;

-- A term's summary keeps its counts of cards.
UPDATE term_summaries SET summary = json_set(summary, '$.skills', json((
    SELECT json_group_object(key, json(json_remove(json_extract(value, '$[0]'), '$[2]'))) FROM json_each(summary, '$.skills')
))) WHERE json_valid(summary);

CREATE TABLE starters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    opened REAL NOT NULL,
    minutes INTEGER NOT NULL,
    deck TEXT,
    countdown TEXT NOT NULL,
    ended REAL,
    to_beat INTEGER NOT NULL,
    is_record INTEGER NOT NULL,
    right_answers INTEGER NOT NULL DEFAULT 0,
    missed TEXT NOT NULL DEFAULT '[]',
    slide INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX starters_by_class ON starters (class_id);
CREATE TABLE checks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    opened REAL NOT NULL,
    deck TEXT NOT NULL,
    cards TEXT NOT NULL,
    repeats INTEGER,
    closed REAL
);
CREATE INDEX checks_by_class ON checks (class_id);
CREATE TABLE sittings (
    id INTEGER PRIMARY KEY,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    kind TEXT NOT NULL, -- starter or check
    ref INTEGER NOT NULL,
    seen REAL NOT NULL,
    state TEXT NOT NULL,
    UNIQUE (kind, ref, player_id)
);
CREATE INDEX sittings_by_player ON sittings (player_id);
CREATE INDEX sittings_by_class ON sittings (class_id, seen);

ALTER TABLE classes ADD COLUMN term_began REAL NOT NULL DEFAULT 0;
UPDATE classes SET term_began = ifnull((SELECT max(ended) FROM term_summaries WHERE class_id = classes.id), 0)
WHERE term;

PRAGMA user_version = 4;
COMMIT;
