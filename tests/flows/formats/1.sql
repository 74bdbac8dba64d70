-- Format 1: live matches of both games, and a tournament in mid-round. Never edit this file.
-- guild 1456074443980800024 channel 1456074443980800027 teacher 1456074443980800029 students 1456074443980800030 1456074443980800031 1456074443980800032 1456074443980800033 1456074443980800034 1456074443980800035 1456074443980800036 1456074443980800037
BEGIN TRANSACTION;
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
INSERT INTO "attempts" VALUES(1,1,4,NULL,1767225600.0,'2026-01-01','practice',1,5,'+',15,'right',20,0,0.0);
INSERT INTO "attempts" VALUES(2,1,4,NULL,1767225600.5,'2026-01-01','practice',1,16,'-',10,'wrong',56,0,0.5);
INSERT INTO "attempts" VALUES(3,1,4,1,1767225601.0,'2026-01-01','tictac',0,20,'+',30,'right',50,0,0.0);
INSERT INTO "attempts" VALUES(4,1,1,1,1767225601.0,'2026-01-01','tictac',0,50,'-',20,'right',30,0,0.0);
INSERT INTO "attempts" VALUES(5,1,4,1,1767225601.0,'2026-01-01','tictac',0,10,'+',10,'right',20,0,0.0);
INSERT INTO "attempts" VALUES(6,1,1,1,1767225601.0,'2026-01-01','tictac',0,30,'-',10,'right',20,0,0.0);
INSERT INTO "attempts" VALUES(7,1,4,1,1767225601.0,'2026-01-01','tictac',0,20,'+',30,'right',50,0,0.0);
INSERT INTO "attempts" VALUES(8,1,1,1,1767225601.0,'2026-01-01','tictac',0,50,'-',20,'right',30,0,0.0);
INSERT INTO "attempts" VALUES(9,1,4,1,1767225601.0,'2026-01-01','tictac',0,10,'+',10,'pass',NULL,0,0.0);
INSERT INTO "attempts" VALUES(10,1,5,2,1767225601.0,'2026-01-01','checkers',0,0,'+',2,'right',2,0,0.0);
INSERT INTO "attempts" VALUES(11,1,6,2,1767225601.0,'2026-01-01','checkers',0,0,'+',-5,'right',-5,0,0.0);
INSERT INTO "attempts" VALUES(12,1,5,2,1767225601.0,'2026-01-01','checkers',0,2,'+',6,'right',8,0,0.0);
INSERT INTO "attempts" VALUES(13,1,6,2,1767225601.0,'2026-01-01','checkers',0,-5,'+',7,'right',2,0,0.0);
INSERT INTO "attempts" VALUES(14,1,8,4,1767225601.0,'2026-01-01','tictac',0,6,'+',1,'right',7,0,0.0);
INSERT INTO "attempts" VALUES(15,1,2,4,1767225601.0,'2026-01-01','tictac',0,16,'-',4,'right',12,0,0.0);
INSERT INTO "attempts" VALUES(16,1,8,4,1767225601.0,'2026-01-01','tictac',0,10,'+',1,'right',11,0,0.0);
INSERT INTO "attempts" VALUES(17,1,2,4,1767225601.0,'2026-01-01','tictac',0,20,'-',8,'right',12,0,0.0);
INSERT INTO "attempts" VALUES(18,1,8,4,1767225601.0,'2026-01-01','tictac',0,19,'-',6,'right',13,0,0.0);
INSERT INTO "attempts" VALUES(19,1,7,3,1767225601.0,'2026-01-01','tictac',0,3,'-',1,'right',2,0,0.0);
CREATE TABLE benches (
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (class_id, fingerprint)
) WITHOUT ROWID;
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
INSERT INTO "classes" VALUES(1,1456074443980800024,0,'714DB65B62230665505B2BE76D792528',NULL,NULL,'Europe/London',NULL,NULL,NULL,0.0,'names',1,4,900,1456074443980800027,1456074443980800027,0);
CREATE TABLE decks (
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    cards TEXT NOT NULL,
    PRIMARY KEY (class_id, key)
);
INSERT INTO "decks" VALUES(1,'tens','Tens','[[10,"+",10],[30,"-",10],[20,"+",30],[50,"-",20]]');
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
INSERT INTO "invitations" VALUES(1,1,1456074443980800027,1456074448175104001,0,1767225601.0,NULL,'{"game":"tictac","deck":"Tens","best_of":3,"two_cards":false,"seconds":null,"computer":null}','{"0":[1456074443980800030,"Ada",true,false],"1":[1456074443980800031,"Ben",true,false]}');
INSERT INTO "invitations" VALUES(2,1,1456074443980800027,1456074448175104019,0,1767225601.0,NULL,'{"game":"checkers","subtract":false,"strict":false,"seconds":null,"computer":null}','{"0":[1456074443980800032,"Cleo",true,false],"1":[1456074443980800033,"Dev",true,false]}');
INSERT INTO "invitations" VALUES(3,1,1456074443980800027,1456074448175104076,1,1767225601.0,NULL,'{"game":"checkers","subtract":false,"strict":false,"seconds":null,"computer":null}','{"0":[1456074443980800029,"Teacher",true,false],"1":null}');
CREATE TABLE kept_apart (
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    PRIMARY KEY (class_id, first, second),
    CHECK (first < second)
) WITHOUT ROWID;
INSERT INTO "kept_apart" VALUES(1,'698d23199f36c0681bd8bae1d28d2ab18bd252667f90fb966a770bf0b9cdbaef','f9d6c7b60596c9914de20e5a20b6765047ac3ff93e073e18a8068fea68396b6f');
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
INSERT INTO "matches" VALUES(1,1,1456074443980800027,1456074443980800027,1456074448175104017,NULL,NULL,NULL,1767225601.0,NULL,7,1767225601.0,1456074448175104016,0,'{"game":"tictac","seed":790717077191,"seats":[[4,3,0,true,0,false,null],[3,3,0,true,0,false,null]],"seconds":68,"tournament":false,"turn":7,"seat":1,"outcome":null,"options":{"game":"tictac","deck":"Tens","best_of":3,"two_cards":false,"seconds":null,"computer":null},"piles":[{"deck":{"type":"listed","name":"Tens","cards":[[10,"+",10],[30,"-",10],[20,"+",30],[50,"-",20]],"seconds":45},"discards":[0,2,3]}],"pile_of":[0,0],"card":[10,"+",10],"phase":"steal","banked":false,"grid":"........-","last_grid":"+++--....","dealt":2,"played":1,"wins":[1,0],"next_up":[0,1],"news":[[[1,[50,"-",20],"right",30,false],8,true,false],[[0,[10,"+",10],"pass",null,false],null,false,false]]}');
INSERT INTO "matches" VALUES(2,1,1456074443980800027,1456074448175104024,1456074448175104026,NULL,NULL,NULL,1767225601.0,NULL,4,1767225601.0,1456074448175104034,0,'{"game":"checkers","seed":525687067305,"seats":[[2,2,0,true,0,false,null],[2,2,0,true,0,false,null]],"seconds":45,"tournament":false,"turn":4,"seat":0,"outcome":null,"options":{"game":"checkers","subtract":false,"strict":false,"seconds":null,"computer":null},"buttons":[[0,0,0,0,8],[0,0,0,0,2]],"kept":[0,0],"mistakes":[0,0],"timeouts":[0,0],"op":"+","value":9,"discards":[15,22,28,32,35],"tried":[],"turns":4,"news":[[0,[2,"+",6],"right",[],false,false],[1,[-5,"+",7],"right",[],false,false]]}');
INSERT INTO "matches" VALUES(3,1,1456074443980800027,1456074448175104051,1456074448175104055,NULL,1,1,1767225601.0,NULL,1,1767225601.0,1456074448175104074,0,'{"game":"tictac","seed":21760516657,"seats":[[1,1,0,true,0,false,null],[0,0,0,false,0,false,null]],"seconds":30,"tournament":true,"turn":1,"seat":0,"outcome":null,"options":{"game":"tictac","deck":"within-20","best_of":1,"two_cards":false,"seconds":null,"computer":null},"piles":[{"deck":{"type":"range","name":"within-20","title":"Within 20","top":20,"operations":["+","-"],"integers":false,"seconds":30},"discards":[193]}],"pile_of":[0,0],"card":[3,"-",1],"phase":"place","banked":false,"grid":".........","last_grid":null,"dealt":1,"played":0,"wins":[0,0],"next_up":[0,1],"news":[[[0,[3,"-",1],"right",2,false],null,false,false]]}');
INSERT INTO "matches" VALUES(4,1,1456074443980800027,1456074448175104053,1456074448175104056,NULL,1,2,1767225601.0,1767225601.0,10,NULL,1456074448175104072,0,'{"game":"tictac","seed":603020241718,"seats":[[3,3,0,true,0,false,null],[2,2,0,true,0,false,null]],"seconds":30,"tournament":true,"turn":10,"seat":0,"outcome":{"ending":"played","winner":0},"options":{"game":"tictac","deck":"within-20","best_of":1,"two_cards":false,"seconds":null,"computer":null},"piles":[{"deck":{"type":"range","name":"within-20","title":"Within 20","top":20,"operations":["+","-"],"integers":false,"seconds":30},"discards":[15,45,313,366,387]}],"pile_of":[0,0],"card":[19,"-",6],"phase":"place","banked":false,"grid":"+++--....","last_grid":null,"dealt":5,"played":1,"wins":[1,0],"next_up":[0,1],"news":[[[1,[20,"-",8],"right",12,false],4,true,false],[[0,[19,"-",6],"right",13,false],2,true,false]]}');
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    at REAL NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (class_id, text)
);
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    text TEXT NOT NULL,
    made REAL NOT NULL,
    tried INTEGER NOT NULL DEFAULT 0
);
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
INSERT INTO "players" VALUES(1,1,1456074443980800031,'Ben',0,1,'Benjamin',1.5,NULL,'Lunar Orca',0,0);
INSERT INTO "players" VALUES(2,1,1456074443980800034,'Ezra',0,1,NULL,1.0,NULL,'Silver Badger',0,0);
INSERT INTO "players" VALUES(3,1,1456074443980800035,'Fay',0,1,NULL,1.0,NULL,'Silver Kestrel',0,0);
INSERT INTO "players" VALUES(4,1,1456074443980800030,'Ada',0,1,NULL,1.0,NULL,'Cosmic Dolphin',0,0);
INSERT INTO "players" VALUES(5,1,1456074443980800032,'Cleo',0,1,NULL,1.0,NULL,'Cobalt Lynx',0,0);
INSERT INTO "players" VALUES(6,1,1456074443980800033,'Dev',0,1,NULL,1.0,NULL,'Jade Badger',0,0);
INSERT INTO "players" VALUES(7,1,1456074443980800036,'Gus',0,1,NULL,1.0,NULL,'Crimson Dolphin',0,0);
INSERT INTO "players" VALUES(8,1,1456074443980800037,'Hana',0,1,NULL,1.0,NULL,'Swift Jaguar',0,0);
INSERT INTO "players" VALUES(9,1,1456074443980800029,'Teacher',1,0,NULL,1.0,NULL,'Arctic Orca',0,0);
CREATE TABLE practices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    player_id INTEGER NOT NULL UNIQUE REFERENCES players ON DELETE CASCADE,
    shown REAL NOT NULL,
    aside INTEGER NOT NULL DEFAULT 0, -- the student has turned to a match since
    last_interaction INTEGER NOT NULL DEFAULT 0,
    state TEXT NOT NULL
);
INSERT INTO "practices" VALUES(1,1,4,1767225600.5,1,1456074446077952000,'{"seed":331726300631,"pile":{"deck":{"type":"range","name":"within-20","title":"Within 20","top":20,"operations":["+","-"],"integers":false,"seconds":30},"discards":[16,185,319]},"chosen_deck":null,"card":[5,"+",2],"done":[[0,[5,"+",15],"right",20,false],[0,[16,"-",10],"wrong",56,false]]}');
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
INSERT INTO "results" VALUES(4,2,1,1767225601.0,'2026-01-01','tictac',1,'loss',2,2,0);
INSERT INTO "results" VALUES(4,8,1,1767225601.0,'2026-01-01','tictac',0,'win',3,3,0);
CREATE TABLE seats (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    live INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,1,4,1);
INSERT INTO "seats" VALUES(1,1,1,1,1);
INSERT INTO "seats" VALUES(2,0,1,5,1);
INSERT INTO "seats" VALUES(2,1,1,6,1);
INSERT INTO "seats" VALUES(3,0,1,7,1);
INSERT INTO "seats" VALUES(3,1,1,3,1);
INSERT INTO "seats" VALUES(4,0,1,8,0);
INSERT INTO "seats" VALUES(4,1,1,2,0);
CREATE TABLE timers (
    job TEXT NOT NULL,
    ref INTEGER NOT NULL,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    due REAL NOT NULL,
    stamp INTEGER NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (job, ref)
) WITHOUT ROWID;
INSERT INTO "timers" VALUES('clock',1,1,1767225635.75,19000000103310,0);
INSERT INTO "timers" VALUES('clock',2,1,1767225646.75,71170430424871,0);
INSERT INTO "timers" VALUES('clock',3,1,1767225631.75,127627926017648,0);
INSERT INTO "timers" VALUES('clock',4,1,1767225631.75,2282388560575,0);
INSERT INTO "timers" VALUES('invitation',1,1,1767225901.0,90208699161161,0);
INSERT INTO "timers" VALUES('invitation',2,1,1767225901.0,108828027297474,0);
INSERT INTO "timers" VALUES('invitation',3,1,1767225901.0,129936002997942,0);
INSERT INTO "timers" VALUES('round',1,1,1767225613.0,21837216466199,0);
INSERT INTO "timers" VALUES('week',1,1,1767366000.0,66884718318404,0);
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
INSERT INTO "tournaments" VALUES(1,1,1456074443980800027,1456074443980800027,1456074448175104036,NULL,1767225601.0,1767225601.0,NULL,'{"seed":99449848666,"options":{"game":"tictac","deck":"within-20","best_of":1,"two_cards":false,"seconds":null,"computer":null},"format":"swiss","planned":2,"minutes":20,"stage":"running","entrants":{"2":"in","3":"in","7":"in","8":"in"},"teachers":[],"rounds":[[{"players":[7,3],"table":1,"match_id":3,"verdict":null,"right":[0,0],"cards":[0,0],"called":true,"cap":590.0,"ends":590.0,"warned":false,"through":null,"tie_break":null},{"players":[8,2],"table":2,"match_id":4,"verdict":"first","right":[3,2],"cards":[3,2],"called":true,"cap":590.0,"ends":590.0,"warned":false,"through":null,"tie_break":null}]],"clock":0.0,"round_began":0.0,"next_round":null,"why_over":null}');
CREATE TABLE weeks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    starts REAL NOT NULL,
    ends REAL NOT NULL,
    status TEXT NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'due', 'posted', 'skipped'))
);
INSERT INTO "weeks" VALUES(1,1,1767225600.0,1767366000.0,'open');
CREATE INDEX invitations_by_class ON invitations (class_id);
CREATE INDEX tournaments_by_class ON tournaments (class_id, ended);
CREATE UNIQUE INDEX one_live_tournament ON tournaments (class_id) WHERE ended IS NULL;
CREATE INDEX live_matches ON matches (class_id, channel_id) WHERE ended IS NULL;
CREATE INDEX matches_by_table ON matches (tournament_id, table_number) WHERE tournament_id IS NOT NULL;
CREATE INDEX seats_by_player ON seats (player_id, live);
CREATE UNIQUE INDEX one_live_match ON seats (player_id) WHERE live;
CREATE INDEX results_by_class ON results (class_id, at);
CREATE INDEX results_by_player ON results (player_id);
CREATE INDEX attempts_by_player ON attempts (player_id, at);
CREATE INDEX weeks_by_class ON weeks (class_id, ends);
CREATE INDEX timers_by_due ON timers (job, due);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('players',9);
INSERT INTO "sqlite_sequence" VALUES('weeks',1);
INSERT INTO "sqlite_sequence" VALUES('practices',1);
INSERT INTO "sqlite_sequence" VALUES('invitations',3);
INSERT INTO "sqlite_sequence" VALUES('matches',4);
INSERT INTO "sqlite_sequence" VALUES('outbox',9);
INSERT INTO "sqlite_sequence" VALUES('tournaments',1);
COMMIT;
PRAGMA application_id = 1296127048;
PRAGMA user_version = 1;
