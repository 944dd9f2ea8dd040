-- Version 1 of the ledger. Released ledgers must always open: to change the schema, add the next numbered script.

CREATE TABLE runs (
    run INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    version TEXT NOT NULL,
    outcome TEXT NOT NULL,
    summary TEXT NOT NULL,
    -- The club's name and language, as the files in lists/ show them after this run.
    look TEXT NOT NULL
);

CREATE TABLE problems (
    run INTEGER NOT NULL REFERENCES runs,
    severity TEXT NOT NULL, code TEXT NOT NULL, file TEXT, sheet TEXT, cell TEXT, line INTEGER,
    message TEXT NOT NULL
);

CREATE TABLE corrections (
    run INTEGER NOT NULL REFERENCES runs,
    period TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL, pool TEXT NOT NULL, was NUMERIC, now NUMERIC
);

CREATE TABLE people (key TEXT PRIMARY KEY, name TEXT NOT NULL, fide_id TEXT NOT NULL, id TEXT NOT NULL);

CREATE TABLE lists (
    list INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs,
    period TEXT NOT NULL, number INTEGER NOT NULL,
    system TEXT NOT NULL, start TEXT, games INTEGER NOT NULL, digest TEXT NOT NULL,
    UNIQUE (period, number)
);

CREATE VIEW current_lists AS
SELECT * FROM lists AS latest WHERE number = (SELECT max(number) FROM lists WHERE period = latest.period);

CREATE TABLE standings (
    list INTEGER NOT NULL REFERENCES lists,
    position INTEGER NOT NULL,
    rank INTEGER, key TEXT NOT NULL, name TEXT NOT NULL, fide_id TEXT, id TEXT, pool TEXT NOT NULL,
    rating NUMERIC, change NUMERIC, games INTEGER NOT NULL, active INTEGER NOT NULL,
    status TEXT NOT NULL, score REAL NOT NULL, expected REAL,
    k NUMERIC, k_uncapped NUMERIC, k_reason TEXT NOT NULL, first_games_needed INTEGER NOT NULL,
    PRIMARY KEY (list, position)
) WITHOUT ROWID;

CREATE TABLE games (
    list INTEGER NOT NULL REFERENCES lists,
    position INTEGER NOT NULL,
    event TEXT NOT NULL, event_key TEXT NOT NULL, player TEXT NOT NULL, player_key TEXT NOT NULL,
    opponent TEXT, opponent_key TEXT, partner TEXT, round INTEGER, date TEXT,
    score REAL, opponent_rating NUMERIC, rated INTEGER NOT NULL, reason TEXT,
    k NUMERIC, expected REAL, change_exact REAL,
    pool TEXT NOT NULL, colour INTEGER NOT NULL, rating NUMERIC, difference NUMERIC, used_difference NUMERIC,
    PRIMARY KEY (list, position)
) WITHOUT ROWID;
