-- Times are Unix seconds. Ids that appear in buttons are AUTOINCREMENT, so none is ever reused.
BEGIN;

CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL, -- 0 for the server's own class
    salt TEXT NOT NULL DEFAULT (hex(randomblob(16))),
    teacher_role_id INTEGER,
    staff_channel_id INTEGER,
    zone TEXT,
    deck TEXT,
    tictac_seconds INTEGER,
    checkers_seconds INTEGER,
    paused REAL NOT NULL DEFAULT 0, -- since when; 0 while the class can play
    naming TEXT NOT NULL DEFAULT 'names',
    posting INTEGER NOT NULL DEFAULT 1,
    post_day INTEGER NOT NULL DEFAULT 4, -- Monday is 0
    post_minute INTEGER NOT NULL DEFAULT 900,
    post_channel_id INTEGER, -- chosen by a teacher, or else where students first played a match
    practice_channel_id INTEGER, -- stands in until then
    holiday_weeks INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild_id, channel_id)
);

-- The only lasting home of a user's id and name. Erasing blanks the row, which stays for opponents' results.
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    user_id INTEGER,
    name TEXT NOT NULL,
    teacher INTEGER NOT NULL DEFAULT 0,
    told INTEGER NOT NULL DEFAULT 0,
    real_name TEXT,
    extra_time REAL NOT NULL DEFAULT 1, -- 0 is untimed
    deck TEXT,
    alias TEXT NOT NULL,
    uses_alias INTEGER NOT NULL DEFAULT 0,
    hidden INTEGER NOT NULL DEFAULT 0,
    UNIQUE (class_id, user_id)
);

-- In these two a salted hash stands in for the user, so that a student cannot lift them by erasing their data.
CREATE TABLE benches (
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (class_id, fingerprint)
) WITHOUT ROWID;

CREATE TABLE kept_apart (
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    PRIMARY KEY (class_id, first, second),
    CHECK (first < second)
) WITHOUT ROWID;

CREATE TABLE decks (
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    cards TEXT NOT NULL,
    PRIMARY KEY (class_id, key)
);

CREATE TABLE invitations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    open INTEGER NOT NULL DEFAULT 1,
    made REAL NOT NULL,
    rematch_of INTEGER,
    options TEXT NOT NULL,
    guests TEXT NOT NULL
);
CREATE INDEX invitations_by_class ON invitations (class_id);

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    home_id INTEGER NOT NULL,
    message_id INTEGER,
    podium_id INTEGER,
    opened REAL NOT NULL,
    ticked REAL, -- when the tournament's own clock last moved; NULL while it stands still
    ended REAL,
    state TEXT NOT NULL
);
CREATE INDEX tournaments_by_class ON tournaments (class_id, ended);
CREATE UNIQUE INDEX one_live_tournament ON tournaments (class_id) WHERE ended IS NULL;

CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    home_id INTEGER NOT NULL, -- the channel it was started from, or that thread's parent
    channel_id INTEGER, -- where the board is; NULL until it has a thread
    message_id INTEGER,
    invitation_message_id INTEGER,
    tournament_id INTEGER,
    table_number INTEGER,
    made REAL NOT NULL,
    ended REAL,
    version INTEGER NOT NULL DEFAULT 0,
    clock_started REAL, -- NULL until the board is up
    last_interaction INTEGER NOT NULL DEFAULT 0,
    unrecorded INTEGER NOT NULL DEFAULT 0, -- boards being posted whose ids are not known yet
    state TEXT NOT NULL
);
CREATE INDEX live_matches ON matches (class_id, channel_id) WHERE ended IS NULL;
CREATE INDEX matches_by_table ON matches (tournament_id, table_number) WHERE tournament_id IS NOT NULL;

CREATE TABLE seats (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    live INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player_id, live);
CREATE UNIQUE INDEX one_live_match ON seats (player_id) WHERE live;

CREATE TABLE results (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    at REAL NOT NULL,
    day TEXT NOT NULL, -- in the class's time zone at the time
    game TEXT NOT NULL,
    side INTEGER NOT NULL,
    result TEXT NOT NULL CHECK (result IN ('win', 'draw', 'loss')),
    cards INTEGER NOT NULL,
    right_answers INTEGER NOT NULL,
    steals INTEGER NOT NULL,
    PRIMARY KEY (match_id, player_id)
) WITHOUT ROWID;
CREATE INDEX results_by_class ON results (class_id, at);
CREATE INDEX results_by_player ON results (player_id);

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    match_id INTEGER,
    at REAL NOT NULL,
    day TEXT NOT NULL,
    game TEXT NOT NULL, -- tictac, checkers or practice
    solo INTEGER NOT NULL, -- practice, or against the computer
    a INTEGER,
    op TEXT,
    b INTEGER,
    mark TEXT NOT NULL CHECK (mark IN ('right', 'wrong', 'pass', 'timeout')),
    answer INTEGER,
    steal INTEGER NOT NULL,
    seconds REAL
);
CREATE INDEX attempts_by_player ON attempts (player_id, at);

CREATE TABLE practices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    player_id INTEGER NOT NULL UNIQUE REFERENCES players ON DELETE CASCADE,
    shown REAL NOT NULL,
    aside INTEGER NOT NULL DEFAULT 0, -- the student has turned to a match since
    last_interaction INTEGER NOT NULL DEFAULT 0,
    state TEXT NOT NULL
);

-- A class's weeks follow on with no gap: [starts, ends).
CREATE TABLE weeks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    starts REAL NOT NULL,
    ends REAL NOT NULL,
    status TEXT NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'due', 'posted', 'skipped'))
);
CREATE INDEX weeks_by_class ON weeks (class_id, ends);

CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    at REAL NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (class_id, text)
);

-- Plain messages to send, or to put in place of older ones, once their transaction has committed.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    text TEXT NOT NULL,
    made REAL NOT NULL,
    tried INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE timers (
    job TEXT NOT NULL,
    ref INTEGER NOT NULL,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    due REAL NOT NULL,
    stamp INTEGER NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (job, ref)
) WITHOUT ROWID;
CREATE INDEX timers_by_due ON timers (job, due);

PRAGMA application_id = 1296127048; -- "MATH"
PRAGMA user_version = 1;
COMMIT;
