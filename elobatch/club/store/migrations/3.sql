-- What a month's games were rated on, so that the calculator can add further games to that month.
ALTER TABLE standings ADD COLUMN opening_deviation REAL;
ALTER TABLE standings ADD COLUMN opening_volatility REAL;
