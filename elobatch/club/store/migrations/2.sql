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
