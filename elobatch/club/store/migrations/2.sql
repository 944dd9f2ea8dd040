-- Warnings that a successful run has met, by what they are about and not by their wording.
CREATE TABLE seen (code TEXT NOT NULL, file TEXT NOT NULL, details TEXT NOT NULL, UNIQUE (code, file, details));

-- The code page that each text file was guessed to be in.
CREATE TABLE guesses (file TEXT PRIMARY KEY, encoding TEXT NOT NULL);

-- Version 1 named it only in a warning's message, and took club.toml for cp1252.
INSERT OR REPLACE INTO guesses
SELECT file, 'cp' || CAST(substr(message, instr(message, ' cp') + 3) AS INTEGER)
FROM problems JOIN runs USING (run)
WHERE code = 'encoding-guessed' AND outcome != 'failed' AND instr(message, ' cp')
ORDER BY run;
INSERT INTO guesses SELECT 'club.toml', 'cp1252' WHERE EXISTS (SELECT * FROM lists);

-- A system that limits no difference has no "difference used".
UPDATE games SET used_difference = NULL WHERE list IN (SELECT list FROM lists WHERE system = 'elo');

-- A withdrawn list keeps its record, and its month's revisions count from 1 again.
DROP VIEW current_lists;
CREATE TABLE new_lists (
    list INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs,
    period TEXT NOT NULL, number INTEGER NOT NULL,
    system TEXT NOT NULL, start TEXT, games INTEGER NOT NULL, digest TEXT NOT NULL,
    decisions TEXT NOT NULL DEFAULT '', scores TEXT NOT NULL DEFAULT '',
    -- The run that withdrew it, or 0.
    withdrawn INTEGER NOT NULL DEFAULT 0,
    UNIQUE (period, number, withdrawn)
);
INSERT INTO new_lists (list, run, period, number, system, start, games, digest) SELECT * FROM lists;
DROP TABLE lists;
ALTER TABLE new_lists RENAME TO lists;
CREATE VIEW current_lists AS
SELECT * FROM lists WHERE list IN (SELECT max(list) FROM lists WHERE NOT withdrawn GROUP BY period);

ALTER TABLE standings ADD COLUMN adjustment NUMERIC NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN deviation REAL;
ALTER TABLE standings ADD COLUMN volatility REAL;
ALTER TABLE games ADD COLUMN result TEXT;
ALTER TABLE games ADD COLUMN home INTEGER NOT NULL DEFAULT 0;
UPDATE games SET home = CASE colour WHEN 1 THEN 1 ELSE -1 END WHERE colour;

CREATE TABLE adjustments (
    list INTEGER NOT NULL REFERENCES lists,
    key TEXT NOT NULL, pool TEXT NOT NULL, day TEXT NOT NULL, amount NUMERIC NOT NULL, reason TEXT
);

-- What the files in lists/ show besides the lists, so that they can be made from the ledger alone.
CREATE TABLE memberships (key TEXT PRIMARY KEY, groups TEXT NOT NULL, hidden TEXT NOT NULL);
CREATE TABLE earlier (key TEXT NOT NULL, period TEXT NOT NULL, rating NUMERIC NOT NULL);

-- Each file in lists/, as it was published.
CREATE TABLE files (name TEXT PRIMARY KEY, checksum TEXT NOT NULL);
